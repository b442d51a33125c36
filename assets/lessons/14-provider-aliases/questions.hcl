question "provider" {
  about = ["google.europe", "google"]
}

question "together" {
  about = ["create google_compute_subnetwork.london", "create google_compute_subnetwork.iowa"]
}
