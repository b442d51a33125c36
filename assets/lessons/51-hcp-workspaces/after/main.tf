variable "region" { default = "eu-west-1" }

variable "api_token" {
  default   = "not-a-real-token"
  sensitive = true
}

resource "terraform_data" "app" {
  input = var.region
}
