resource "terraform_data" "page" {}
