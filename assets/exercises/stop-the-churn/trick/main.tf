variable "release" {
  default = "1.0"
}

resource "terraform_data" "deploy" {
  triggers_replace = var.release == "1.1"
}
