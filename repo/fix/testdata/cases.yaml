# Each case is applied, edited, and fixed.
#   files: the configuration that is applied
#   edit: pairs of a text in main.tf and what takes its place
#   name: the address to ask about
#   adds: text that the patch must add. With none, there must be no patch.
#   never: text that it must not hold
#   left: words in the reason why some advice is left out
#   then: all that Terraform plans once the patch is applied, apart from moves
#   untidy: the files are not as `terraform fmt` has them to begin with
every-kind-of-reference:
  files:
    main.tf: |
      variable "names" { default = ["c", "b", "a"] }

      # The queues.
      resource "terraform_data" "q" {
        count = length(var.names) # one each

        triggers_replace = "q-${var.names[count.index]}"
      }

      resource "terraform_data" "policy" {
        count            = length(terraform_data.q)
        triggers_replace = [terraform_data.q[count.index].id, element(terraform_data.q.*.id, count.index)]
        lifecycle {
          replace_triggered_by = [terraform_data.q[count.index]]
        }
      }

      resource "terraform_data" "numbered" {
        count            = length(var.names)
        triggers_replace = count.index
        depends_on       = [terraform_data.q]
      }
    outputs.tf: |
      locals { n = 0 }
      resource "terraform_data" "first" { triggers_replace = [terraform_data.q[0].id, terraform_data.q[local.n].id] }
      output "all" { value = terraform_data.q[*].triggers_replace }
      output "older" { value = terraform_data.q.*.id }
      output "whole" { value = [for q in terraform_data.q : q.id] }
      output "count" { value = length(terraform_data.q) }
  edit: ['"b", ', '']
  adds:
    - "for_each = toset(var.names) # one each"
    - terraform_data.q[each.key].id, terraform_data.q[each.key].id
    - terraform_data.q["c"].id, terraform_data.q[var.names[local.n]].id
    - "[for item in var.names : terraform_data.q[item].triggers_replace]"
  then: "- terraform_data.numbered[2], - terraform_data.policy[1], - terraform_data.q[1]"

objects-with-a-switch:
  files:
    main.tf: |
      variable "on" { default = true }
      locals {
        users = [{ name = "ann", role = "x" }, { name = "bo", role = "x" }]
        n     = length(local.users)
      }
      resource "terraform_data" "u" {
        count            = var.on ? local.n : 0
        triggers_replace = local.users[count.index].name
        input            = count.index
      }
      output "ids" { value = terraform_data.u[*].id }
  edit: ['[{ name', '[{ name = "al", role = "y" }, { name']
  adds: ["var.on ? { for item in local.users : item.name => item } : {}", "index(local.users, each.value)"]
  then: + terraform_data.u["al"], ~ terraform_data.u["ann"], ~ terraform_data.u["bo"]

counted-module:
  files:
    main.tf: |
      locals { ports = [80, 443, 8080] }
      module "m" {
        source = "./m"
        count  = length(local.ports)
        port   = local.ports[count.index]
      }
      output "ids" { value = module.m[*].id }
    m/main.tf: |
      variable "port" {}
      resource "terraform_data" "a" { triggers_replace = var.port }
      resource "terraform_data" "b" { triggers_replace = terraform_data.a.id }
      output "id" { value = terraform_data.a.id }
  edit: ['80, 443', '443']
  adds: ['to   = module.m["8080"]']
  then: "- module.m[0].terraform_data.a, - module.m[0].terraform_data.b"

count-in-a-module-that-is-called-twice:
  files:
    main.tf: |
      module "one" {
        source = "./m"
        names  = ["a", "b"]
      }
      module "two" {
        source = "./m"
        names  = ["x", "y"]
      }
    m/main.tf: |
      variable "names" {}
      resource "terraform_data" "q" {
        count            = length(var.names)
        triggers_replace = var.names[count.index]
      }
      output "first" { value = terraform_data.q[0].id }
  edit: ['"a", ', '']
  adds: ['module.two.terraform_data.q["y"]', "terraform_data.q[var.names[0]].id"]
  then: "- module.one.terraform_data.q[0]"

index-in-the-name:
  files:
    main.tf: |
      locals { names = ["a", "b", "c"] }
      resource "terraform_data" "q" {
        count            = length(local.names)
        triggers_replace = [count.index, local.names[count.index]]
      }
  edit: ['"a", ', '']

a-numbered-block-keeps-its-count:
  files:
    main.tf: |
      locals { names = ["a", "b"] }
      resource "terraform_data" "q" {
        count            = length(local.names)
        triggers_replace = local.names[count.index]
      }
      resource "terraform_data" "rule" {
        count            = length(local.names)
        triggers_replace = [100 + count.index, local.names[count.index], terraform_data.q[count.index].id]
      }
  edit: ['"a", ', '']
  adds: ["terraform_data.q[local.names[count.index]].id"]
  never: ["terraform_data.rule["]
  then: "- terraform_data.q[0], -/+ terraform_data.rule[0], - terraform_data.rule[1]"

rename-beside-older-moves:
  files:
    main.tf: |
      resource "terraform_data" "old" {
        for_each = toset(["a", "b"])
        input    = each.key
      }
    moved.tf: "moved {\r\n  from = terraform_data.gone\r\n  to   = terraform_data.other\r\n}"
  edit: [old, new]
  adds: ["  from = terraform_data.old\r\n"]

saved-on-windows:
  files:
    main.tf: "\ufefflocals { names = [\"a\", \"b\"] }\r\nresource \"terraform_data\" \"q\" {\r\n  count = length(local.names)\r\n  triggers_replace = local.names[count.index]\r\n}\r\nlocals {   x=1 }"
  edit: ['"a", ', '']
  adds: [for_each]
  untidy: true
  then: "- terraform_data.q[0]"

a-cost-needs-an-address:
  files: &replaced
    main.tf: |
      resource "terraform_data" "a" { triggers_replace = "one" }
  edit: [one, two]

ignored-when-named:
  files: *replaced
  edit: [one, two]
  name: terraform_data.a
  adds: ["    ignore_changes = [triggers_replace]"]

secret-beside-the-edit:
  files:
    main.tf: |
      locals { names = ["a", "b"] }
      resource "terraform_data" "q" {
        input = sensitive("plum-otter-7731")

        count            = length(local.names)
        triggers_replace = local.names[count.index]
      }
      locals { password = sensitive("plum-otter-7731") }
  edit: ['"a", ', '']
  adds: [for_each]
  never: [otter, sensitive]
  then: "- terraform_data.q[0]"

secret-in-the-edit:
  files:
    main.tf: |
      locals { names = ["a", "b"] }
      resource "terraform_data" "q" {
        count            = length(local.names)
        triggers_replace = local.names[count.index]
        input            = [local.names[count.index], sensitive("plum-otter-7731")]
      }
  edit: ['"a", ', '']
  left: --show-sensitive

secret-as-a-key:
  files:
    main.tf: |
      variable "word" {
        default   = "plum-otter-7731"
        sensitive = true
      }
      resource "terraform_data" "q" {
        for_each         = { "old-${nonsensitive(var.word)}" = "x" }
        triggers_replace = each.value
      }
  edit: [old-, new-]
  left: --show-sensitive

a-module-and-a-resource-in-it-are-both-renamed:
  files:
    main.tf: |
      module "old" { source = "./one" }
    one/main.tf: |
      resource "terraform_data" "kept" { triggers_replace = "kept" }
      resource "terraform_data" "was" { triggers_replace = "renamed" }
    two/main.tf: |
      resource "terraform_data" "kept" { triggers_replace = "kept" }
      resource "terraform_data" "now" { triggers_replace = "renamed" }
  edit: ['"old" { source = "./one"', '"new" { source = "./two"']
  adds: ["to   = module.new\n", "from = module.new.terraform_data.was"]
