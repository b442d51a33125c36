variable "env" {
  default = "prod"
}

variable "owner" {
  default = "ops"
}

locals {
  labels = { app = "shop", env = var.env, owner = var.owner }
  prefix = join("-", values(local.labels))
}

# This stands for a database: its labels can be changed, and its name cannot.
resource "terraform_data" "database" {
  input            = local.labels
  triggers_replace = "${local.prefix}-db"
}

resource "terraform_data" "app" {
  triggers_replace = terraform_data.database.id
}
