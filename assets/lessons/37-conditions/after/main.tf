variable "replicas" {
  type    = number
  default = 3
  validation {
    condition     = var.replicas >= 1 && var.replicas < 6
    error_message = "Use from 1 to 5 replicas."
  }
}

variable "name" {
  default = "shop"
  validation {
    condition     = can(regex("^[a-z][a-z0-9]*$", var.name))
    error_message = "Use a small letter, then small letters or digits."
  }
}

resource "terraform_data" "cluster" {
  input = var.name
  lifecycle {
    precondition {
      condition     = var.replicas % 2 == 1 || var.name != "vote"
      error_message = "Voting needs an odd number of replicas."
    }
    postcondition {
      condition     = self.output == var.name
      error_message = "The cluster got another name."
    }
  }
}

check "standby" {
  assert {
    condition     = var.replicas > 1
    error_message = "One replica has no standby."
  }
}
