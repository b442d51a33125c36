resource "random_pet" "server" {}
