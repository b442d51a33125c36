resource "random_string" "numeric_removed" {
  length  = 8
  numeric = false
}
resource "random_string" "numeric_true_removed" {
  length  = 8
  numeric = true
}
resource "random_string" "numeric_added" {
  length = 8

}
resource "random_string" "numeric_kept" {
  length  = 8
  numeric = false
}
resource "random_string" "number_kept" {
  length = 8
  number = false
}
resource "random_string" "number_renamed" {
  length = 8
  number = false
}
resource "random_string" "special_removed" {
  length  = 8
  special = false
}
resource "random_string" "default_written" {
  length = 8

}
resource "random_string" "override_removed" {
  length           = 8
  override_special = "!"
}
resource "random_string" "override_added" {
  length = 8

}
resource "random_id" "keepers_added" {
  byte_length = 4

}
resource "random_id" "keepers_empty" {
  byte_length = 4

}
resource "random_id" "keepers_null" {
  byte_length = 4
  keepers     = { a = "1" }
}
resource "random_id" "keepers_only_null" {
  byte_length = 4

}
resource "random_id" "keepers_removed" {
  byte_length = 4
  keepers     = { a = "1" }
}
resource "random_id" "prefix" {
  byte_length = 4
  prefix      = "a"
}
resource "random_pet" "separator" { separator = "_" }
resource "random_pet" "same" { keepers = { a = 1 } }
resource "random_integer" "seed" {
  min = 1
  max = 9

}
resource "random_integer" "same" {
  min = 1
  max = 2
}
resource "random_shuffle" "s" { input = ["a", "b"] }
resource "random_uuid" "u" {}
resource "random_bytes" "b" { length = 4 }
resource "null_resource" "empty" {}
resource "null_resource" "null_value" { triggers = { a = "1" } }
resource "null_resource" "reads" { triggers = { a = random_pet.same.id, b = random_integer.same.result } }
resource "null_resource" "reads_new" { triggers = { a = random_shuffle.s.result[0] } }
resource "null_resource" "reads_argument" { triggers = { a = random_id.keepers_added.byte_length } }
resource "terraform_data" "keepers" { input = random_pet.same.keepers }
resource "terraform_data" "new_keepers" { input = random_id.keepers_added.prefix }
