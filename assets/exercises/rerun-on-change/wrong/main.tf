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
  lifecycle {
    replace_triggered_by = [terraform_data.migrate]
  }

  provisioner "local-exec" {
    command = "echo seeding"
  }
}
