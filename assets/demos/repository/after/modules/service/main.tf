variable "subnet_id" { type = string }
variable "zone" { type = string }
variable "nodes" { type = number }

resource "aws_instance" "node" {
  count         = var.nodes
  ami           = "ami-12c6146b"
  instance_type = "t3.small"
  subnet_id     = var.subnet_id
}

resource "aws_ebs_volume" "orders" {
  availability_zone = var.zone
  size              = 100
}

resource "aws_sqs_queue" "jobs" {
  name_prefix = "jobs-"
}

output "node_ids" { value = aws_instance.node[*].id }
