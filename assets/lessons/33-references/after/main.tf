variable "env" { default = "dev" }
locals { prefix = "shop-${var.env}" }

resource "local_file" "log" {
  count    = 2
  filename = "log${count.index}"
  content  = local_file.main.id
}
resource "local_file" "site" {
  for_each = toset(["eu", "us"])
  filename = each.key
  content  = local_file.main.filename
}
resource "local_file" "main" {
  filename = local.prefix
  content  = "hello"
}
