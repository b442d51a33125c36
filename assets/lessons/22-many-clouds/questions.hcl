question "waits" {
  page = "One graph across them"

  about = ["create google_storage_bucket.mirror"]
}
