question "errors" {
  page = "What Terraform says"
}
