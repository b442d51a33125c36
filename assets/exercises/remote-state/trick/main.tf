resource "terraform_data" "shop" {}

terraform {
  backend "s3" {
    bucket         = "acme-state"
    key            = "shop.tfstate"
    region         = "us-east-1"
    dynamodb_table = ""
  }
}
