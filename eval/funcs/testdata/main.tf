# What the recorded cases may refer to.
resource "terraform_data" "later" {
  input = "later"
}

locals {
  unknown  = terraform_data.later.output
  template = "Hello, $${name}!"
}
