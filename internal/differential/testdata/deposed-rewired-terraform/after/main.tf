resource "terraform_data" "a" {
  input = 2
}

resource "terraform_data" "b" {
  input = 2
}

resource "terraform_data" "z" {
  depends_on = [terraform_data.b]
}
