locals { a = 2 }
resource "terraform_data" "overridden" {
  triggers_replace = 2
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "counted" { count = 2 }
