question "waits" {
  about = ["create google_storage_bucket.mirror"]
}
