variable "words" {
  default = 2
}

resource "random_pet" "name" {
  length = 2
}

resource "local_file" "name" {
  filename = "name.txt"
  content  = "random_pet.name.id"
}
