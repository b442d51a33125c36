edit = "This was applied with release = \"v1\". Now it is \"v2\", and all three are replaced."

question "waits" {
  page = "The order, step by step"

  about = ["delete google_compute_instance.web", "delete google_storage_bucket.assets"]
}

question "waits" {
  page = "The order, step by step"

  about = ["create google_storage_bucket.scratch", "create google_compute_instance.web"]
}
