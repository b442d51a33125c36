variable "names" {}

resource "terraform_data" "q" {
  for_each = toset(var.names)
  triggers_replace = each.value
}

resource "terraform_data" "link" {
  for_each = terraform_data.q
  triggers_replace = each.value.id
}

