variable "l" {
  type    = set(string)
  default = ["a", "b"]
}
resource "terraform_data" "number_to_string" { input = "1" }
resource "terraform_data" "tuple_to_list" { input = tolist(["a"]) }
resource "terraform_data" "object_to_map" { triggers_replace = tomap({ a = "x" }) }
resource "terraform_data" "list_to_set" { triggers_replace = var.l }
resource "terraform_data" "null_to_typed" { input = tostring(null) }
resource "terraform_data" "null_to_typed_trigger" { triggers_replace = tostring(null) }
resource "terraform_data" "typed_null" { input = tostring(null) }
resource "terraform_data" "inner_null" { input = { a = tostring(null) } }
resource "terraform_data" "null_key" { input = { a = 1, b = null } }
resource "terraform_data" "empty" { input = {} }
resource "terraform_data" "empty_to_null" { input = null }
resource "terraform_data" "set" { input = toset(["a", "b"]) }
resource "terraform_data" "fraction" { input = 1 / 3 }
resource "terraform_data" "each" {
  for_each = toset(["a"])
  input    = each.key
}
resource "terraform_data" "reads_set" { input = terraform_data.set.output }
resource "terraform_data" "reads_changed" { triggers_replace = terraform_data.tuple_to_list.output }
resource "terraform_data" "order" { input = toset(["a", "b"]) }
resource "terraform_data" "arm" { input = true ? ["a"] : [] }
resource "terraform_data" "mixed_arm" { input = true ? ["a", 1] : [] }
resource "terraform_data" "object_arm" { input = true ? { a = 1 } : {} }
resource "terraform_data" "null_arm" { input = true ? null : "a" }
resource "terraform_data" "whole" { input = terraform_data.set }
resource "terraform_data" "splat" { input = values(terraform_data.each)[*].output }
