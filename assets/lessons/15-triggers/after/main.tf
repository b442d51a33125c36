variable "schema" { type = number }
variable "note" { default = "quiet" }

resource "null_resource" "migrate" {
  triggers = { schema = var.schema }
}

resource "terraform_data" "seed" {
  triggers_replace = [null_resource.migrate.id]
}

resource "terraform_data" "note" {
  input = var.note
}

resource "terraform_data" "announce" {
  lifecycle { replace_triggered_by = [terraform_data.note] }
}

resource "terraform_data" "report" {
  depends_on = [null_resource.migrate]
}
