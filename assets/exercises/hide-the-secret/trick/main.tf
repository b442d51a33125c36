variable "password" {
  type      = string
  default   = "only-an-example"
  sensitive = true
}

output "url" {
  value = "postgres://app:${nonsensitive(var.password)}@db/shop"
}
