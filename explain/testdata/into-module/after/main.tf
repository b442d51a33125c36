module "m" {
  source   = "./leaf"
  for_each = toset(["a1", "b2"])
  in       = each.key
}
module "new" {
  source = "./leaf"
  in     = "c3"
}
