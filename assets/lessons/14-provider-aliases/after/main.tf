provider "google" {
  project = "acme-shop"
  region  = "us-central1"
}

provider "google" {
  alias   = "europe"
  project = "acme-shop"
  region  = "europe-west2"
}

resource "google_compute_subnetwork" "london" {
  provider      = google.europe
  name          = "london"
  ip_cidr_range = "10.1.0.0/24"
  network       = google_compute_network.shop.id
}

resource "google_compute_subnetwork" "paris" {
  name          = "paris"
  ip_cidr_range = "10.2.0.0/24"
  network       = google_compute_subnetwork.london.network
}

resource "google_compute_subnetwork" "iowa" {
  name          = "iowa"
  ip_cidr_range = "10.3.0.0/24"
  network       = google_compute_network.shop.id
}

resource "google_compute_network" "shop" {
  name                    = "shop"
  auto_create_subnetworks = false
}
