question "together" {
  page = "All that is ready runs"

  about = [
    "create google_compute_instance.web[0]",
    "create google_compute_subnetwork.apps",
  ]
}

question "skipped" {
  page = "When one fails"

  fail = [
    "create google_compute_subnetwork.apps",
    "create google_compute_instance.web[0]",
  ]
}
