variable "settings" {
  type = object({ name = string, size = optional(number, 1), tags = optional(map(string), {}), note = optional(string), rules = optional(list(object({ port = optional(number, 80) })), []) })
}
variable "strict" {
  default  = "d"
  nullable = false
}
variable "loose" { default = "d" }
variable "number" { type = number }
variable "any" { type = list(any) }
resource "terraform_data" "x" {
  for_each = { settings = var.settings, strict = var.strict, loose = var.loose, number = var.number, any = var.any }
  input    = each.value
}
output "size" { value = var.settings.size }
output "note" { value = var.settings.note }
