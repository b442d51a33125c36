variable "class" { type = string }
variable "location" { default = "US" }

resource "google_storage_bucket" "strict" {
  name          = "acme-strict"
  location      = var.location
  storage_class = var.class
}

resource "google_storage_bucket" "shared" {
  name          = "acme-shared"
  location      = var.location
  storage_class = var.class
  lifecycle { ignore_changes = [storage_class] }
}

resource "google_storage_bucket" "settled" {
  name          = "acme-settled"
  location      = var.location
  storage_class = var.class
  lifecycle { ignore_changes = [location] }
}
