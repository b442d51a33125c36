question "deferred" {}

question "replaced" {
  set     = [{ packages = ["nginx", "jq"] }]
  replace = ["random_id.cluster"]
}
