variable "v" { type = string }
output "o" {
  value     = "x"
  sensitive = true
}
output "p" { value = var.v }
