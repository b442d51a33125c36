variable "password" {
  type      = string
  default   = "only-an-example"
  sensitive = true
}

output "url" {
  value     = "postgres://app:${var.password}@db/shop"
  sensitive = true
}

output "pasted" {
  value = "only-an-example"
}
