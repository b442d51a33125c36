variable "a" {}
variable "b" {}

resource "random_pet" "p" {
  keepers = { a = var.a }
}
resource "local_file" "f" {
  filename = "out/${random_pet.p.keepers.a}.txt"
  content  = "y"
}
resource "random_id" "i" {
  byte_length = 8
}
resource "terraform_data" "hex" {
  triggers_replace = random_id.i.hex
}

resource "terraform_data" "name" {
  triggers_replace = local_file.f.filename
}

