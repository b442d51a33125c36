variable "size" {
  default = 2
}

resource "random_pet" "name" {
  length = var.size
}

resource "local_file" "note" {
  filename = "/dev/null/note.txt"
  content  = random_pet.name.id
}
