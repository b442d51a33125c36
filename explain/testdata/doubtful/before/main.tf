resource "terraform_data" "a" {
  triggers_replace = "same"
}

resource "terraform_data" "b" {
  triggers_replace = "same"
}

resource "terraform_data" "e" {
  triggers_replace = "one"
}

resource "null_resource" "g" {}
resource "terraform_data" "i" {
  triggers_replace = "was"
}

