variable "teams" { default = ["ads", "ops", "web"] }

resource "google_storage_bucket" "team" {
  for_each = toset(var.teams)
  name     = "acme-${each.key}"
  location = "US"
}

moved {
  from = google_storage_bucket.team[0]
  to   = google_storage_bucket.team["ads"]
}

moved {
  from = google_storage_bucket.team[1]
  to   = google_storage_bucket.team["ops"]
}
