variable "packages" {
  type    = list(string)
  default = ["nginx"]
}

resource "random_id" "cluster" {
  byte_length = 4
}

data "cloudinit_config" "web" {
  part {
    content = templatefile("web.yaml.tftpl", { packages = var.packages })
  }
}

data "cloudinit_config" "worker" {
  part { content = "join ${random_id.cluster.hex}" }
}

data "cloudinit_config" "backup" {
  depends_on = [random_id.cluster]
  part { content = "start-backups" }
}

resource "terraform_data" "web" {
  triggers_replace = data.cloudinit_config.web.rendered
}

resource "terraform_data" "backup" {
  triggers_replace = data.cloudinit_config.backup.rendered
}
