locals {
  servers = [
    { name = "web", size = "small", note = "a" },
    { name = "db", size = "small", note = "b" },
    {
      name = "cache"
      size = "tiny"
      note = "x"
    },
  ]
}
resource "terraform_data" "s" {
  for_each = { for s in local.servers : s.name => s }
  input = each.value.note
  triggers_replace = each.value.size
}

