variable "a" {}
variable "b" {}

resource "terraform_data" "src" {
  count = 2
  input = [var.a, var.b][count.index]
}
resource "terraform_data" "both" {
  input            = var.a
  triggers_replace = var.b
}
resource "terraform_data" "pair" {
  count = 2
  lifecycle { replace_triggered_by = [terraform_data.src[count.index]] }
}
resource "terraform_data" "attribute" {
  lifecycle { replace_triggered_by = [terraform_data.both.input] }
}
resource "terraform_data" "id" {
  input = var.a
  lifecycle { replace_triggered_by = [terraform_data.both.id, terraform_data.src[0].id] }
}
resource "terraform_data" "all" {
  lifecycle { replace_triggered_by = [terraform_data.src] }
}
