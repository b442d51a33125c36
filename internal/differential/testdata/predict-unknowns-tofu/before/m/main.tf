variable "v" { type = string }
output "o" {
  value     = "x"
  sensitive = false
}
output "p" { value = var.v }
