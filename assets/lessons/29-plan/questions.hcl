question "replaced" {
  replace = ["terraform_data.steady", "terraform_data.label"]
}
