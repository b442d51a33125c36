resource "terraform_data" "web" {
  count = 2
  input = "web-${count.index}"
}

resource "terraform_data" "db" {
  input = "orders"
}

output "database" {
  value = terraform_data.db.output
}
