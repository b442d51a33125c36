variable "nodes" { default = 2 }
variable "owner" { default = "ops" }

resource "aws_instance" "node" {
  count         = var.nodes
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  tags          = { Owner = var.owner }

  provisioner "local-exec" {
    when    = destroy
    command = "./drain ${self.private_ip}"
  }
}

resource "null_resource" "cluster" {
  triggers = { members = join(",", aws_instance.node[*].id) }

  connection {
    host = aws_instance.node[0].public_ip
    user = "admin"
  }
  provisioner "file" {
    content     = join("\n", aws_instance.node[*].private_ip)
    destination = "/tmp/peers"
  }
  provisioner "remote-exec" {
    inline = ["form-cluster /tmp/peers"]
  }
}
