variable "a" {}

locals {
  settings = {
    size  = "small"
    zone  = var.a
  }
  copy = { for k, v in local.settings : k => v }
  direct = merge({
    size = "small"
    zone = var.a
  }, {})
}
resource "terraform_data" "size" {
  triggers_replace = local.copy.size
}

resource "terraform_data" "zone" {
  triggers_replace = local.copy.zone
}

resource "terraform_data" "dsize" {
  triggers_replace = local.direct.size
}

resource "terraform_data" "dzone" {
  triggers_replace = local.direct.zone
}

resource "terraform_data" "hash" {
  triggers_replace = md5(jsonencode(local.direct))
}

