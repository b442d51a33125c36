variable "spec" {
  type = map(object({ name = string, size = optional(string, "small") }))
}
resource "terraform_data" "x" {
  for_each = var.spec
  triggers_replace = each.value.size
}

