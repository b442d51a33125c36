locals {
  maps = {
    to_empty     = {}
    to_null      = null
    null_added   = { a = "1", b = null }
    null_removed = { a = "1" }
    null_filled  = { b = "1" }
  }
}
resource "null_resource" "r" {
  for_each = local.maps
  triggers = each.value
}
resource "random_pet" "r" {
  for_each = local.maps
  keepers  = each.value
}
resource "random_uuid" "r" {
  for_each = local.maps
  keepers  = each.value
}
resource "random_uuid4" "r" {
  for_each = local.maps
  keepers  = each.value
}
resource "random_bytes" "r" {
  for_each = local.maps
  keepers  = each.value
  length   = 1
}
resource "random_string" "r" {
  for_each = local.maps
  keepers  = each.value
  length   = 1
}
resource "random_integer" "r" {
  for_each = local.maps
  keepers  = each.value
  min      = 1
  max      = 2
}
resource "random_shuffle" "r" {
  for_each = local.maps
  keepers  = each.value
  input    = ["a"]
}
resource "terraform_data" "reader" { input = [null_resource.r["to_empty"].id, random_pet.r["to_empty"].id, random_string.r["to_empty"].result] }
resource "null_resource" "dotted" {
  triggers = { a = "2" }
  lifecycle { ignore_changes = [triggers.a] }
}
resource "null_resource" "dotted_added" {
  triggers = { b = "1", a = "1" }
  lifecycle { ignore_changes = [triggers.a] }
}
