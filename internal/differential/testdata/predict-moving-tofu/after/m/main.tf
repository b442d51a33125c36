resource "terraform_data" "y" {}
resource "terraform_data" "z" { count = 1 }
moved {
  from = terraform_data.x
  to   = terraform_data.y
}
