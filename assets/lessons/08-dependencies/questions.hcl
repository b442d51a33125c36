question "waits" {
  page = "Implicit: a reference"

  about = ["create google_compute_instance.app", "create google_compute_subnetwork.apps"]
}

question "together" {
  page = "The same text is no reference"

  about = ["create google_compute_network.shop", "create google_storage_bucket.config"]
}

question "waits" {
  page = "Which to use"

  destroy = true
  about   = ["delete google_compute_network.shop", "delete google_storage_bucket.config"]
}
