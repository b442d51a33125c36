variable "password" {
  sensitive = true
  default   = "p1"
}

resource "terraform_data" "db" {}

locals {
  partial = templatefile("host.tftpl", { ip = terraform_data.db.id, ports = [80, terraform_data.db.id], password = var.password })
  missing = templatefile("host.tftpl", { ip = "x", password = "" })
  greeting = "Hello, $${name}!"
  greetings = { for name in ["ann", "bob"] : name => templatestring(local.greeting, { name = name }) }
  policy = "$${jsonencode({ id = id, key = key, n = 1 })}"
  encoded = templatestring(local.policy, { id = terraform_data.db.id, key = var.password })
  untaken = false ? local.partial : "plain"
  whole = sensitive(templatestring(local.greeting, { name = terraform_data.db.id }))
}

resource "terraform_data" "greeted" {
  for_each = local.greetings
  input    = base64encode(each.value)
}

data "template_file" "node" {
  count    = 2
  filename = "site/conf/node.conf"
  vars     = { index = count.index, peer = terraform_data.db.id }
}

resource "terraform_data" "node" {
  count = 2
  input = element(data.template_file.node.*.rendered, count.index)
}

data "cloudinit_config" "boot" {
  part {
    content = "#cloud-config\nhost: ${terraform_data.db.id}\n"
  }
  dynamic "part" {
    for_each = data.template_file.node
    content {
      filename = "node${part.key}"
      content  = part.value.rendered
    }
  }
}

module "child" {
  source = "./child"
  script = local.greetings["bob"]
}

resource "template_dir" "site" {
  source_dir      = "site"
  destination_dir = "out"
  vars            = { index = 7, peer = "none" }
}

resource "terraform_data" "upload" {
  provisioner "file" {
    source      = "./out/"
    destination = "/srv"
  }
}

output "script" {
  value = module.child.script
}
