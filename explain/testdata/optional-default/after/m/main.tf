variable "spec" {
  type = object({
    name = string
    size = optional(string, "large")
  })
}
resource "terraform_data" "x" {
  triggers_replace = var.spec.size
}

