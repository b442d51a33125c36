variable "password" {
  type      = string
  default   = "only-an-example"
  sensitive = true
}

output "url" {
  value     = "postgres://app:${var.password}@db/shop"
  sensitive = true
}

output "encoded" {
  value = base64encode(nonsensitive(var.password))
}
