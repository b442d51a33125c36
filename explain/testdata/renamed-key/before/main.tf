resource "terraform_data" "q" {
  for_each = { web = "10.0.0.1", db = "10.0.0.2" }
  triggers_replace = each.value
}

