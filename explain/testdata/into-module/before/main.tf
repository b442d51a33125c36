resource "terraform_data" "x" {
  for_each = toset(["a1", "b2"])
  triggers_replace = each.key
}

module "old" {
  source = "./leaf"
  in     = "c3"
}
