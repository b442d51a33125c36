question "provider" {
  page = "The choice is not inherited"

  about = ["google.europe", "google"]
}

question "together" {
  page = "The choice is not inherited"

  about = ["create google_compute_subnetwork.london", "create google_compute_subnetwork.iowa"]
}
