variable "teams" { default = ["ads", "ops", "web"] }

resource "google_storage_bucket" "team" {
  count    = length(var.teams)
  name     = "acme-${var.teams[count.index]}"
  location = "US"
}
