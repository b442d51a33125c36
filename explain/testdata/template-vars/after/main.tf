variable "used" {}
variable "unused" {}

resource "terraform_data" "a" {
  triggers_replace = templatefile("${path.module}/a.tpl", { used = var.used, unused = var.unused })
}

resource "terraform_data" "b" {
  triggers_replace = sha256(templatefile("b.tpl", { unused = var.unused }))
}

module "m" { source = "./m" }
