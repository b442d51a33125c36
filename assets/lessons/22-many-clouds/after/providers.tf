provider "aws" {
  region = "us-east-1"
}

provider "google" {
  project = "acme-shop"
}
