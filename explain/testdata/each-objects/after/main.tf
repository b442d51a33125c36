locals {
  servers = [
    { name = "web", size = "large", note = "a" },
    { name = "db", size = "small", note = "c" },
    {
      name = "cache"
      size = "huge"
      note = "y"
    },
  ]
}
resource "terraform_data" "s" {
  for_each = { for s in local.servers : s.name => s }
  input = each.value.note
  triggers_replace = each.value.size
}

