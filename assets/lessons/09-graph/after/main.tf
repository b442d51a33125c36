variable "size" { default = "e2-micro" }

resource "google_compute_network" "shop" {
  name                    = "shop"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "apps" {
  name          = "apps"
  ip_cidr_range = "10.8.0.0/24"
  network       = google_compute_network.shop.id
}

resource "google_compute_instance" "app" {
  name         = "app"
  machine_type = var.size
  boot_disk {
    initialize_params { image = "debian-cloud/debian-12" }
  }
  network_interface { subnetwork = google_compute_subnetwork.apps.id }
}

resource "google_storage_bucket" "media" {
  name     = "acme-media"
  location = "US"
}

output "machine" {
  value = google_compute_instance.app.self_link
}
