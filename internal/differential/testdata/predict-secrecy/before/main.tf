variable "on" {
  default   = "first value"
  sensitive = false
}
variable "off" {
  default   = "second value"
  sensitive = true
}
variable "always" {
  default   = "third value"
  sensitive = true
}
resource "terraform_data" "on" { input = var.on }
resource "terraform_data" "off" { input = var.off }
resource "terraform_data" "always" { input = { a = var.always, b = 1 } }
resource "terraform_data" "shifts" { input = { a = var.on, b = var.off } }
resource "terraform_data" "trigger" { triggers_replace = var.on }
resource "terraform_data" "after_on" { input = terraform_data.on.output }
resource "terraform_data" "after_on_id" { triggers_replace = terraform_data.on.id }
resource "terraform_data" "after_on_input" { input = terraform_data.on.input }
resource "terraform_data" "after_always" { input = terraform_data.always.output }
resource "terraform_data" "ignored" {
  input = var.on
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "watcher" {
  lifecycle { replace_triggered_by = [terraform_data.on] }
}
resource "null_resource" "on" { triggers = { a = var.on } }
resource "null_resource" "always" { triggers = { a = var.always } }
resource "random_password" "p" { length = 8 }
resource "null_resource" "password" { triggers = { a = random_password.p.result } }
resource "terraform_data" "password" { input = "x${random_password.p.result}" }
