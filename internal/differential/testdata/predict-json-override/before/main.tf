resource "terraform_data" "same" { input = { a = [1, "x", true, null] } }
resource "terraform_data" "ignored" { input = 1 }
resource "terraform_data" "watcher" {}
data "cloudinit_config" "c" {
  gzip          = false
  base64_encode = false
  part { content = "a" }
}
resource "null_resource" "c" { triggers = { a = data.cloudinit_config.c.rendered } }
resource "terraform_data" "old" {}
locals { a = 1 }
resource "terraform_data" "overridden" {
  input            = local.a
  triggers_replace = 1
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "counted" { count = 1 }
