variable "password" {
  type    = string
  default = "only-an-example"
}

output "url" {
  value = "postgres://app:${var.password}@db/shop"
}
