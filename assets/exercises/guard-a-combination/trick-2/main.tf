variable "env" {
  default = "dev"
}

variable "replicas" {
  type    = number
  default = 2
}

resource "terraform_data" "cluster" {
  input = "${var.env}: ${var.replicas}"

  lifecycle {
    precondition {
      condition     = var.env != "prod" || contains([2, 5], var.replicas)
      error_message = "Production needs at least two replicas."
    }
  }
}
