terraform {
  required_providers {
    random = {
      source  = "hashicorp/random"
      version = "!= 3.5.1, != 4.0.0, != 4.2.0"
    }
  }
}

resource "random_pet" "name" {}
