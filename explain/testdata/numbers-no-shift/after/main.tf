variable "base" {}

resource "terraform_data" "q" {
  count = 3
  triggers_replace = var.base + count.index
}

