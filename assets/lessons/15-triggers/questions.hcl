question "replaced" {
  page = "terraform_data"

  set = [{ note = "loud" }, { schema = 9, note = "loud" }]
}

question "replaced" {
  page = "Replacements chain"

  replace = ["null_resource.migrate", "terraform_data.seed", "terraform_data.note"]
}
