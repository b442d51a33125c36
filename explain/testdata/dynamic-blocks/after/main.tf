variable "parts" {}
variable "org" {}
variable "noise" {}

data "cloudinit_config" "c" {
  gzip = false
  dynamic "part" {
    for_each = var.parts
    content {
      content  = part.value
      filename = "${part.key}.sh"
    }
  }
}
resource "tls_private_key" "k" { algorithm = "ED25519" }
resource "tls_cert_request" "r" {
  private_key_pem = tls_private_key.k.private_key_pem
  dynamic "subject" {
    for_each = [{ org = var.org, note = var.noise }]
    iterator = s
    content {
      organization = s.value.org
      common_name  = "b.example.com"
    }
  }
}
resource "terraform_data" "x" {
  triggers_replace = data.cloudinit_config.c.rendered
}

