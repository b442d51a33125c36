variable "a" { default = "one" }
variable "b" { default = "red" }
variable "c" { default = "cee" }
resource "terraform_data" "a" {
  triggers_replace = "${var.c}-${var.a}"
}

resource "terraform_data" "b" {
  triggers_replace = md5("${var.c}${var.b}")
}

