variable "release" { type = string }

resource "google_storage_bucket" "assets" {
  name     = "acme-assets-${var.release}"
  location = "US"
}

resource "google_storage_bucket" "scratch" {
  name     = "acme-scratch-${var.release}"
  location = "US"
}

resource "google_compute_instance" "web" {
  name         = "web-${var.release}"
  machine_type = "e2-micro"
  metadata     = { assets = google_storage_bucket.assets.name }
  boot_disk {
    initialize_params { image = "debian-cloud/debian-12" }
  }
  network_interface { network = "default" }
  lifecycle { create_before_destroy = true }
}
