resource "google_compute_instance" "app" {
  name         = "app"
  machine_type = "e2-micro"
  depends_on   = [google_storage_bucket.config]
  boot_disk {
    initialize_params { image = "debian-cloud/debian-12" }
  }
  network_interface { subnetwork = google_compute_subnetwork.apps.id }
}

resource "google_compute_firewall" "ssh" {
  name          = "ssh"
  network       = "shop"
  source_ranges = ["10.0.0.0/8"]
  allow {
    protocol = "tcp"
    ports    = ["22"]
  }
}

resource "google_storage_bucket" "config" {
  name     = "acme-config"
  location = "US"
}

resource "google_compute_subnetwork" "apps" {
  name          = "apps"
  ip_cidr_range = "10.8.0.0/24"
  network       = google_compute_network.shop.id
}

resource "google_compute_network" "shop" {
  name                    = "shop"
  auto_create_subnetworks = false
}
