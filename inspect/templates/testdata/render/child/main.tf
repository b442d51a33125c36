variable "script" {}

output "script" {
  value = var.script
}
