variable "token" { sensitive = true }
variable "users" { sensitive = true }
variable "pin" { sensitive = true }
variable "conf" { sensitive = true }
locals {
  url  = "https://u:${var.token}@host"
  gone = sensitive("earlier-otter-1187")
  pick = sensitive("lit-badger-5521")
}
resource "terraform_data" "url" {
  triggers_replace = base64encode(local.url)
}

resource "terraform_data" "gone" {
  triggers_replace = local.gone
}

resource "terraform_data" "pick" {
  triggers_replace = md5(local.pick)
}

resource "terraform_data" "q" {
  count = length(var.users)
  triggers_replace = var.users[count.index]
}

resource "terraform_data" "pin" {
  triggers_replace = "pin-${var.pin}-x"
}

resource "terraform_data" "conf" {
  triggers_replace = nonsensitive(var.conf.key)
}

