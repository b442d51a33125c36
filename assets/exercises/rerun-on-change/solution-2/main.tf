variable "schema" {
  default = 7
}

variable "owner" {
  default = "ops"
}

resource "terraform_data" "migrate" {
  input            = { schema = var.schema, owner = var.owner }
  triggers_replace = var.schema

  provisioner "local-exec" {
    command = "echo migrating to ${var.schema}"
  }
}

resource "terraform_data" "seed" {
  depends_on       = [terraform_data.migrate]
  triggers_replace = var.schema

  provisioner "local-exec" {
    command = "echo seeding"
  }
}
