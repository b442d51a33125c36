variable "v" {
  validation {
    condition     = var.v != ""
    error_message = "Empty."
  }
}
