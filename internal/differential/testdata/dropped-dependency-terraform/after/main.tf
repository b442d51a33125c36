resource "terraform_data" "b" {
  triggers_replace = 2
  lifecycle {
    create_before_destroy = true
  }
}
