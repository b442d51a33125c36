variable "port" {
  type    = number
  default = 8080

  validation {
    condition     = contains([1024, 8080, 65535], var.port)
    error_message = "The port must be a whole number from 1024 to 65535."
  }
}

resource "terraform_data" "listener" {
  input = var.port
}
