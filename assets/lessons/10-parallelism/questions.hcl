question "together" {
  about = [
    "create google_compute_instance.web[0]",
    "create google_compute_subnetwork.apps",
  ]
}

question "skipped" {
  fail = [
    "create google_compute_subnetwork.apps",
    "create google_compute_instance.web[0]",
  ]
}
