question "replaced" {
  page = "Forcing a replacement"

  replace = ["terraform_data.steady", "terraform_data.label"]
}
