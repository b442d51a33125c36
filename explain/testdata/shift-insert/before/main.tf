variable "names" {}

resource "terraform_data" "q" {
  count = length(var.names)
  triggers_replace = var.names[count.index]
}

resource "terraform_data" "dep" {
  triggers_replace = terraform_data.q[0].id
}

