resource "terraform_data" "c" {}
resource "terraform_data" "gains" { count = 2 }
resource "terraform_data" "loses" {}
resource "terraform_data" "to_each" { for_each = toset(["a"]) }
resource "terraform_data" "renamed_and_counted" { count = 1 }
resource "terraform_data" "renamed_and_single" {}
resource "terraform_data" "keys2" { for_each = toset(["x", "y"]) }
resource "terraform_data" "shift" { count = 2 }

resource "terraform_data" "blocker" {}

resource "terraform_data" "other_type" { triggers_replace = { a = "1" } }
module "n" {
  source = "./m"
  count  = 2
}
module "counted" {
  source = "./m"
  count  = 1
}
module "uncounted" {
  source = "./m"

}
module "keyed" {
  source   = "./m"
  for_each = toset(["k"])
}
moved {
  from = terraform_data.b
  to   = terraform_data.c
}
moved {
  from = terraform_data.a
  to   = terraform_data.b
}
moved {
  from = terraform_data.old
  to   = terraform_data.renamed_and_counted
}
moved {
  from = terraform_data.many
  to   = terraform_data.renamed_and_single
}
moved {
  from = terraform_data.keys
  to   = terraform_data.keys2
}
moved {
  from = terraform_data.keys2[0]
  to   = terraform_data.keys2["x"]
}
moved {
  from = terraform_data.blocked
  to   = terraform_data.blocker
}
moved {
  from = terraform_data.nowhere
  to   = terraform_data.missing
}
moved {
  from = null_resource.other_type
  to   = terraform_data.other_type
}
moved {
  from = module.m
  to   = module.n
}
moved {
  from = module.keyed
  to   = module.keyed["k"]
}
