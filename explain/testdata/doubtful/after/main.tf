resource "terraform_data" "c" {
  triggers_replace = "same"
}

resource "terraform_data" "d" {
  triggers_replace = "same"
}

resource "terraform_data" "f" {
  triggers_replace = "two"
}

resource "null_resource" "h" {}
resource "terraform_data" "j" {
  triggers_replace = timestamp()
}

