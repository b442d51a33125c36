resource "terraform_data" "a" {}
resource "terraform_data" "gains" {}
resource "terraform_data" "loses" { count = 2 }
resource "terraform_data" "to_each" { count = 1 }
resource "terraform_data" "old" {}
resource "terraform_data" "many" { count = 1 }
resource "terraform_data" "keys" { count = 2 }
resource "terraform_data" "shift" { count = 2 }
resource "terraform_data" "blocked" {}
resource "terraform_data" "blocker" {}
resource "terraform_data" "nowhere" {}
resource "null_resource" "other_type" { triggers = { a = "1" } }
module "m" {
  source = "./m"
  count  = 2
}
module "counted" {
  source = "./m"

}
module "uncounted" {
  source = "./m"
  count  = 1
}
module "keyed" {
  source = "./m"

}

