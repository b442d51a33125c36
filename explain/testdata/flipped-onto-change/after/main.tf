variable "big" {}
variable "large" {}

resource "terraform_data" "flip" {
  triggers_replace = var.big ? var.large : "small"
}

