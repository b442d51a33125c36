variable "in" {}
module "leaf" {
  source = "../leaf"
  count  = 2
  in     = "${var.in}-${count.index}"
}
output "ids" { value = module.leaf[*].id }
output "names" { value = module.leaf[*].name }
