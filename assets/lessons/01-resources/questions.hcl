question "addresses" {
  page = "A block describes one thing"
}

question "unknown" {
  page = "Known after apply"

  about = ["google_compute_subnetwork.apps"]
}
