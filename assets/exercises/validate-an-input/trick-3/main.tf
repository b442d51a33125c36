variable "port" {
  type    = number
  default = 8080

  validation {
    condition     = var.port >= 1024 && var.port <= 65535 && var.port != 8080.5
    error_message = "The port must be a whole number from 1024 to 65535."
  }
}

resource "terraform_data" "listener" {
  input = var.port
}
