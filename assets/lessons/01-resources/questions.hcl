question "addresses" {}

question "unknown" {
  about = ["google_compute_subnetwork.apps"]
}
