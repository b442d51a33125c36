variable "cidr" { type = string }
variable "zone" { type = string }

resource "aws_vpc" "main" {
  cidr_block = var.cidr
}

resource "aws_subnet" "private" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(var.cidr, 8, 1)
  availability_zone = var.zone
}

output "subnet_id" { value = aws_subnet.private.id }
output "zone" { value = aws_subnet.private.availability_zone }
