variable "ignore" {}

resource "terraform_data" "this" {
  count = var.ignore ? 0 : 1
  triggers_replace = "asg"
}

resource "terraform_data" "idc" {
  count = var.ignore ? 1 : 0
  triggers_replace = "asg"
}

