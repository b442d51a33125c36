variable "text" { default = "goodbye" }

provider "local" {}

resource "local_file" "note" {
  filename = "note.txt"
  content  = var.text
}

resource "terraform_data" "note" {
  input = var.text
}

resource "random_pet" "name" {}
