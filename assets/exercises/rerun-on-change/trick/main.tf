variable "schema" {
  default = 7
}

variable "owner" {
  default = "ops"
}

resource "terraform_data" "migrate" {
  input            = { schema = var.schema, owner = var.owner }
  triggers_replace = var.schema > 7

  provisioner "local-exec" {
    command = "echo migrating to ${var.schema}"
  }
}

resource "terraform_data" "seed" {
  triggers_replace = terraform_data.migrate.id

  provisioner "local-exec" {
    command = "echo seeding"
  }
}
