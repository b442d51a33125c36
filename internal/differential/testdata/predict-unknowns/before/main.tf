variable "secret" {
  default   = "a long secret"
  sensitive = true
}
resource "terraform_data" "src" { input = { a = 1, b = "x" } }
resource "terraform_data" "typed_null" {
  input            = tostring(null)
  triggers_replace = 1
}
resource "terraform_data" "reads_null" { input = terraform_data.typed_null.output }
resource "terraform_data" "try" { input = try(terraform_data.src.output.b, "x") }
resource "terraform_data" "len" { input = length(terraform_data.src.output) }
resource "terraform_data" "keys" { input = keys(terraform_data.src.output) }
resource "terraform_data" "notnull" { input = terraform_data.typed_null.id != null }
resource "terraform_data" "cond" { input = terraform_data.typed_null.id == "" ? "a" : "a" }
resource "terraform_data" "condlist" { input = length(terraform_data.typed_null.id == "" ? ["a"] : ["b"]) }
resource "terraform_data" "prefix" { input = startswith("abc${terraform_data.typed_null.id}", "abc") }
resource "terraform_data" "or" { input = true || terraform_data.typed_null.id == "" }
resource "terraform_data" "can" { input = can(terraform_data.src.input.zz) }
resource "terraform_data" "count_notnull" { count = terraform_data.typed_null.id != null ? 1 : 0 }
resource "terraform_data" "whole" { input = length(keys(terraform_data.typed_null)) }
resource "null_resource" "n" { triggers = { a = 1 } }
resource "terraform_data" "whole_null" { input = length(null_resource.n) }
resource "terraform_data" "lookup_null" { input = lookup(null_resource.n, "nope", "x") }
resource "terraform_data" "json" { input = jsonencode(null_resource.n.triggers) == "" }
resource "random_password" "p" { length = 8 }
resource "terraform_data" "plen" { input = random_password.p.special }
resource "terraform_data" "tf" { input = templatefile("t.tpl", { a = 1, b = var.secret }) }
resource "terraform_data" "tf2" { input = templatefile("t.tpl", { a = 1 }) }
resource "terraform_data" "hash" { triggers_replace = sha1(var.secret) }
resource "terraform_data" "ns" { input = var.secret }
resource "terraform_data" "set" { input = toset([var.secret, "b"]) }
resource "null_resource" "merge" { triggers = merge({ a = var.secret }, { b = 1 }) }
resource "terraform_data" "cbd" {
  triggers_replace = 1
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "dep" { triggers_replace = 1 }
module "m" {
  source = "./m"
  v      = var.secret
}
resource "terraform_data" "out" { input = module.m.o }
resource "terraform_data" "mod" { input = module.m }
resource "terraform_data" "trig_sens" {
  lifecycle { replace_triggered_by = [terraform_data.ns.input] }
}
resource "terraform_data" "trig_data" {
  lifecycle { replace_triggered_by = [null_resource.n.triggers["a"]] }
}
resource "local_file" "f" {
  filename = "o/${null_resource.n.triggers.a}"
  content  = "x"
}
resource "terraform_data" "perm" { input = local_file.f.file_permission }
resource "terraform_data" "md5" { input = local_file.f.content_md5 }
