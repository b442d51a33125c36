variable "folder" { default = "m" }
resource "terraform_data" "off" {
  lifecycle { enabled = false }
}
resource "terraform_data" "from_count" {
  lifecycle { enabled = true }
}
resource "terraform_data" "to_count" {
  count = 1
}
resource "terraform_data" "reader" { input = try(terraform_data.off.id, "none") }
module "off" {
  source = "./m"
  lifecycle { enabled = false }
}
module "from_count" {
  source = "./m"
  lifecycle { enabled = true }
}
module "outer" {
  source = "./outer"
  inner  = var.folder
}
