resource "google_compute_network" "shop" {
  name = "shop"
}

resource "google_storage_bucket" "shop" {
  name     = "acme-shop"
  location = "US"
}

resource "google_storage_bucket" "logs" {
  name     = "acme-logs"
  location = "US"
}

resource "google_storage_bucket" "shop" {
  name     = "acme-backups"
  location = "US"
}
