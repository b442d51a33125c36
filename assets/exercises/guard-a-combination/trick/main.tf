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
      condition     = contains(["dev", "test"], var.env) || var.replicas >= 2
      error_message = "Production needs at least two replicas."
    }
  }
}
