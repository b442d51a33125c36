variable "location" { type = string }
variable "class" { default = "STANDARD" }

resource "google_storage_bucket" "audit" {
  name          = "acme-audit"
  location      = var.location
  storage_class = var.class
  lifecycle { prevent_destroy = true }
}

resource "google_storage_bucket" "cache" {
  name          = "acme-cache"
  location      = var.location
  storage_class = var.class
}

resource "google_storage_bucket" "ledger" {
  name          = "acme-ledger"
  location      = "ASIA"
  storage_class = var.class
  lifecycle { prevent_destroy = true }
}
