resource "terraform_data" "server" {
  input = { size = "48xlarge", owner = "ops" }
}
