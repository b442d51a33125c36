resource "terraform_data" "x" {
  triggers_replace = templatefile("${path.module}/t/c.tpl", {})
}

