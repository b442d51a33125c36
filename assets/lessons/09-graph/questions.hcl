question "waits" {
  page = "An edge means \"needs\""

  about = ["create google_compute_instance.app"]
}

question "skipped" {
  page = "Read one way, run the other"

  fail = ["create google_compute_subnetwork.apps", "create google_compute_network.shop"]
}
