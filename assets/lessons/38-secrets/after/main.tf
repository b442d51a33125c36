variable "user" { default = "app" }
variable "password" {
  default   = "correct-horse"
  sensitive = true
}
locals { login = "${var.user}:${var.password}" }

output "login" {
  value     = local.login
  sensitive = true
}
