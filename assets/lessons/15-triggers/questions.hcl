question "replaced" {
  set = [{ note = "loud" }, { schema = 9, note = "loud" }]
}

question "replaced" {
  replace = ["null_resource.migrate", "terraform_data.seed", "terraform_data.note"]
}
