variable "name" { type = string }
variable "location" { type = string }
variable "keep_logs" { default = false }

resource "google_storage_bucket" "content" {
  name     = "acme-${var.name}"
  location = var.location
}

resource "google_storage_bucket" "logs" {
  count    = var.keep_logs ? 1 : 0
  name     = "acme-${var.name}-logs"
  location = "US"
}

output "url" {
  value = google_storage_bucket.content.url
}
