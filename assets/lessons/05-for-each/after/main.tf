variable "zones" {
  type    = map(string)
  default = { asia = "asia-east1-b", us = "us-central1-a" }
}

variable "teams" {
  type    = list(string)
  default = ["ops"]
}

resource "google_compute_instance" "web" {
  for_each     = var.zones
  name         = "web-${each.key}"
  zone         = each.value
  machine_type = "e2-micro"
  boot_disk {
    initialize_params { image = "debian-cloud/debian-12" }
  }
  network_interface { network = "default" }
}

resource "google_storage_bucket" "team" {
  for_each = toset(var.teams)
  name     = "acme-${each.value}"
  location = "US"
}
