provider "google" {
  project = "acme-shop"
  region  = "us-central1"
  zone    = "us-central1-a"
}
