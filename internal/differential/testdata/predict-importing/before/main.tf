resource "terraform_data" "there" {}
resource "terraform_data" "forgotten" { count = 2 }
resource "terraform_data" "destroyed" {}
module "m" { source = "./m" }
resource "terraform_data" "reader" { input = "x" }
