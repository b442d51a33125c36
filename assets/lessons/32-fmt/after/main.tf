resource "random_pet" "name" {
  length = 2
  separator = "-"
}
resource "local_file" "note" {
    filename = "note.txt"
  content  = random_pet.name.id
}
