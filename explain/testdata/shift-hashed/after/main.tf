variable "names" {}

resource "terraform_data" "q" {
  count = length(var.names)
  triggers_replace = md5(element(var.names, count.index))
}

