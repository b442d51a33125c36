resource "terraform_data" "a" { count = 2 }
resource "terraform_data" "b" { count = 1 }
module "m" { source = "./m" }
module "n" { source = "./n" }
resource "terraform_data" "p" { input = "p" }
resource "terraform_data" "q" { input = "q" }

