resource "google_compute_vpc" "shop" {
  name = "shop"
}

resource "google_compute_network" "office" {
  name = "office"
}

resource "google_storage_bucket" "media" {
  name = "acme-media"
}

resource "google_storage_bucket" "logs" {
  name     = "acme-logs"
  location = "US"
}
