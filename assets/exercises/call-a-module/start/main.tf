variable "sites" {
  type    = map(string)
  default = { blog = "News", shop = "Buy" }
}
