variable "words" {
  default = 2
}

resource "random_pet" "name" {
  length = var.words
}

resource "local_file" "name" {
  filename   = "name.txt"
  content    = uuid()
  depends_on = [random_pet.name]
}
