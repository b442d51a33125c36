resource "terraform_data" "q" {
  for_each = { frontend = "10.0.0.1", cache = "10.0.0.3" }
  triggers_replace = each.value
}

