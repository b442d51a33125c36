question "deferred" {
  page = "Now or during apply"
}

question "replaced" {
  page = "Now or during apply"

  set     = [{ packages = ["nginx", "jq"] }]
  replace = ["random_id.cluster"]
}
