variable "size" {}
variable "password" {}

resource "aws_db_instance" "orders" {
  engine         = "postgres"
  instance_class = var.size
  username       = "shop"
  password       = var.password
}
