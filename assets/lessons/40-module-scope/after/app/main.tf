variable "name" {}
variable "env" { default = "dev" }
locals { full = "${var.name}-${var.env}" }

resource "terraform_data" "server" { input = local.full }

output "label" { value = local.full }
