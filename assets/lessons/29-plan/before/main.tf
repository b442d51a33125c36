resource "terraform_data" "label" { input = "blue" }
resource "terraform_data" "image" { triggers_replace = "v1" }
resource "terraform_data" "steady" { input = "same" }
resource "terraform_data" "old" {}
