variable "users" {}

resource "terraform_data" "q" {
  count = length(var.users)
  triggers_replace = { name = var.users[count.index].name, role = var.users[count.index]["role"] }
}

