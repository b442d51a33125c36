
locals { a = 1 }
resource "terraform_data" "overridden" {
  input            = local.a
  triggers_replace = 1
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "counted" { count = 1 }
