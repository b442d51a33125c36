resource "terraform_data" "label" { input = "green" }
resource "terraform_data" "image" { triggers_replace = "v2" }
resource "terraform_data" "steady" { input = "same" }
resource "terraform_data" "new" {}
