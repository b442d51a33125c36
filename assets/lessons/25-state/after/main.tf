resource "random_pet" "server" {
  length = 2
}

resource "terraform_data" "motd" {
  input = random_pet.server.id
}
