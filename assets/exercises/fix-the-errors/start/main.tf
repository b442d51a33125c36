variable "words" {
  default = 2
}

resource "random_pet" "name" {
  length = var.word
}

resource "local_file" "name" {
  filename = "name.txt"
  contents = random_pet.pet.id
}
