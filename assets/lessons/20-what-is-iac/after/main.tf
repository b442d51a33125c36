variable "servers" { default = 1 }

resource "random_pet" "server" {
  count = var.servers
}

resource "local_file" "motd" {
  filename = "motd.txt"
  content  = "Welcome to ${random_pet.server[0].id}"
}
