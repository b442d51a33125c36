variable "env" { default = "prod" }
variable "region" { default = "eu" }
locals { owner = "ops" }

module "app" {
  source = "./app"
  name   = "shop-${var.region}"
}
