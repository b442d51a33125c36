variable "zones" { default = ["a", "b", "c"] }

resource "google_compute_network" "shop" {
  name                    = "shop"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "apps" {
  name          = "apps"
  ip_cidr_range = "10.8.0.0/24"
  network       = google_compute_network.shop.id
}

resource "google_compute_instance" "web" {
  count        = 3
  name         = "web-${count.index}"
  zone         = "us-central1-${var.zones[count.index]}"
  machine_type = "e2-micro"
  boot_disk {
    initialize_params { image = "debian-cloud/debian-12" }
  }
  network_interface { subnetwork = google_compute_subnetwork.apps.id }
}

resource "google_storage_bucket" "media" {
  name     = "acme-media"
  location = "US"
}
