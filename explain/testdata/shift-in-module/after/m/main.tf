variable "names" {}

resource "terraform_data" "q" {
  count = length(var.names)
  triggers_replace = var.names[count.index]
}

resource "terraform_data" "link" {
  count = length(var.names)
  triggers_replace = terraform_data.q[count.index].id
}

