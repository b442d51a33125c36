variable "names" {}

resource "terraform_data" "q" {
  count = length(var.names)
  triggers_replace = var.names[count.index]
}

