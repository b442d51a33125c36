resource "google_compute_network" "shop" {
  name                    = "shop"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "apps" {
  name          = "apps"
  ip_cidr_range = "10.8.0.0/24"
  network       = google_compute_network.shop.id
}

resource "google_storage_bucket" "media" {
  name     = "acme-media"
  location = "US"
}
