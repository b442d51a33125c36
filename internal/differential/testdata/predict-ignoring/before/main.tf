locals {
  maps = {
    changed   = { a = "1", b = "1" }
    other     = { a = "1", b = "1" }
    added     = { b = "1" }
    removed   = { a = "1", b = "1" }
    from_null = null
    to_null   = { a = "1" }
    to_empty  = { a = "1" }
    unknown   = { a = terraform_data.new.id }
  }
}
resource "terraform_data" "new" { triggers_replace = 1 }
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
  input = [1, 3]
  lifecycle { ignore_changes = [input[0]] }
}
resource "terraform_data" "shorter" {
  input = [1, 3]
  lifecycle { ignore_changes = [input[1]] }
}
resource "terraform_data" "replaced" {
  input            = 1
  triggers_replace = 1
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "after_replaced" { input = terraform_data.replaced.input }
resource "terraform_data" "all" {
  input = 1
  lifecycle { ignore_changes = all }
}
resource "terraform_data" "after_all" { input = terraform_data.all.input }
