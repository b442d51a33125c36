question "waits" {
  about = ["create google_compute_instance.app", "create google_compute_subnetwork.apps"]
}

question "together" {
  about = ["create google_compute_network.shop", "create google_storage_bucket.config"]
}

question "waits" {
  destroy = true
  about   = ["delete google_compute_network.shop", "delete google_storage_bucket.config"]
}
