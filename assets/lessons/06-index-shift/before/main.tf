variable "teams" { type = list(string) }

resource "google_storage_bucket" "counted" {
  count    = length(var.teams)
  name     = "acme-${var.teams[count.index]}-in"
  location = "US"
}

resource "google_storage_bucket" "keyed" {
  for_each = toset(var.teams)
  name     = "acme-${each.key}-out"
  location = "US"
}
