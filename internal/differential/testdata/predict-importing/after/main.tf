resource "terraform_data" "there" {}
resource "terraform_data" "plain" {}
resource "terraform_data" "with_input" { input = 1 }
resource "terraform_data" "with_trigger" { triggers_replace = 1 }
resource "terraform_data" "each" { for_each = toset(["a", "b"]) }
resource "random_integer" "n" {
  min = 1
  max = 5
}
import {
  to = terraform_data.there
  id = "x"
}
import {
  to = terraform_data.plain
  id = "x"
}
import {
  to = terraform_data.with_input
  id = "x"
}
import {
  to = terraform_data.with_trigger
  id = "x"
}
import {
  for_each = ["a"]
  to       = terraform_data.each[each.value]
  id       = each.value
}
import {
  to = random_integer.n
  id = "3,1,5"
}
removed {
  from = terraform_data.forgotten
  lifecycle { destroy = false }
}
removed {
  from = terraform_data.destroyed
}
removed {
  from = module.m
  lifecycle { destroy = false }
}
resource "terraform_data" "reader" { input = terraform_data.plain.id }
