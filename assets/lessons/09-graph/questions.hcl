question "waits" {
  about = ["create google_compute_instance.app"]
}

question "skipped" {
  fail = ["create google_compute_subnetwork.apps", "create google_compute_network.shop"]
}
