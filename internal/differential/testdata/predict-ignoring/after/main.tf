locals {
  maps = {
    changed   = { a = "2", b = "1" }
    other     = { a = "2", b = "2" }
    added     = { a = "1", b = "1" }
    removed   = { b = "1" }
    from_null = { a = "1" }
    to_null   = null
    to_empty  = {}
    unknown   = { a = terraform_data.new.id }
  }
}
resource "terraform_data" "new" { triggers_replace = 2 }
resource "null_resource" "key" {
  for_each = local.maps
  triggers = each.value
  lifecycle { ignore_changes = [triggers["a"]] }
}
resource "terraform_data" "key" {
  for_each = local.maps
  input    = each.value
  lifecycle { ignore_changes = [input["a"]] }
}
resource "terraform_data" "attribute" {
  for_each = local.maps
  input    = each.value
  lifecycle { ignore_changes = [input.a] }
}
resource "terraform_data" "map" {
  for_each = local.maps
  input    = tomap(each.value)
  lifecycle { ignore_changes = [input["a"]] }
}
resource "terraform_data" "element" {
  input = [2, 3]
  lifecycle { ignore_changes = [input[0]] }
}
resource "terraform_data" "shorter" {
  input = [1]
  lifecycle { ignore_changes = [input[1]] }
}
resource "terraform_data" "replaced" {
  input            = 2
  triggers_replace = 2
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "after_replaced" { input = terraform_data.replaced.input }
resource "terraform_data" "all" {
  input = 2
  lifecycle { ignore_changes = all }
}
resource "terraform_data" "after_all" { input = terraform_data.all.input }
