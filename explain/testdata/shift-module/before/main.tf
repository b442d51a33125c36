variable "names" {}

module "m" {
  source = "./leaf"
  count  = length(var.names)
  in     = var.names[count.index]
}
