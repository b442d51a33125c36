variable "servers" { default = 3 }
variable "keep_logs" { default = true }

resource "google_storage_bucket" "logs" {
  count    = var.keep_logs ? 1 : 0
  name     = "acme-logs"
  location = "US"
}

resource "google_compute_instance" "web" {
  count        = var.servers
  name         = "web-${count.index + 1}"
  machine_type = "e2-micro"
  boot_disk {
    initialize_params { image = "debian-cloud/debian-12" }
  }
  network_interface { network = "default" }
}
