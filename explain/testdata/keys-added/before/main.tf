resource "null_resource" "added" {
  triggers = {
    a = "1"
    c = "3"
  }
}
resource "null_resource" "removed" {
  triggers = {
    a = "1"
    b = "2"
  }
}
resource "terraform_data" "argument" {
  input = 1
}
resource "terraform_data" "gone" {
  input = 1
  triggers_replace = "then"
}
