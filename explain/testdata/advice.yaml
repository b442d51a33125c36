# Each case is one edit, and must be shown as one cause.
#   before, module: main.tf and app/main.tf as they are applied
#   edit: pairs of a text in main.tf and what takes its place
#   says, never: words that the report must have, and must not
#   take: words in the title of the advice to take
#   then: all that Terraform plans once it is taken
#   clashes: the apply fails until it is taken
ignore-beside-an-ignored-argument:
  before: |
    resource "terraform_data" "a" {
      input            = timestamp()
      triggers_replace = "one"
      lifecycle {
        ignore_changes = [input]
      }
    }
  edit: [one, two]
  take: ignore_changes = [input, triggers_replace]

offset-from-a-length:
  before: |
    variable "zones" { default = ["a", "b"] }
    locals { ranges = [for i, zone in var.zones : cidrsubnet("10.0.0.0/16", 8, i + length(var.zones))] }
    resource "terraform_data" "subnet" {
      count            = length(local.ranges)
      triggers_replace = local.ranges[count.index]
    }
  edit: ['"b"]', '"b", "c"]']
  never: [slid, at the end, for_each]
  take: Write 2 in place of length(var.zones)
  then: + terraform_data.subnet[2]

appended-to-a-sorted-list:
  before: |
    variable "names" { default = ["b", "c"] }
    resource "terraform_data" "queue" {
      count            = length(var.names)
      input            = count.index
      triggers_replace = sort(var.names)[count.index]
    }
  edit: ['"c"]', '"c", "a"]']
  says: [for_each]
  never: [at the end]

put-into-the-middle:
  before: |
    variable "names" { default = ["a", "c"] }
    resource "terraform_data" "queue" {
      count            = length(var.names)
      triggers_replace = { index = count.index, name = var.names[count.index] }
    }
  edit: ['"c"]', '"b", "c"]']
  says: [var.names changed, at the end]

rename-with-a-reader:
  before: |
    resource "terraform_data" "old" { input = "x" }
    locals { id = terraform_data.old.id }
    resource "terraform_data" "reader" { triggers_replace = local.id }
  edit: [old, new]
  says: [terraform_data.old was renamed to terraform_data.new]
  never: [ignore_changes, new block]
  take: Move

rename-of-a-module:
  before: |
    module "old" { source = "./app" }
    resource "terraform_data" "reader" { triggers_replace = module.old.id }
  module: |
    resource "terraform_data" "a" { input = "a" }
    resource "terraform_data" "b" { input = "b" }
    output "id" { value = terraform_data.a.id }
  edit: [old, new]
  says: [module.old was renamed to module.new]
  never: [ignore_changes, Move module.old.]
  take: Move module.old instead

subnets-that-take-each-others-ranges:
  before: |
    variable "offset" { default = 0 }
    resource "aws_subnet" "a" {
      count      = 2
      region     = null
      vpc_id     = aws_vpc.a.id
      cidr_block = cidrsubnet("10.0.0.0/16", 8, count.index + var.offset)
    }
    resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }
  edit: [default = 0, default = 1]
  never: [create_before_destroy, ignore_changes]

fixed-name:
  before: |
    resource "aws_security_group" "a" {
      name        = "fixed"
      description = "one"
    }
  edit: [one, two]
  take: create_before_destroy, with name_prefix
  then: +/- aws_security_group.a

fixed-name-that-is-created-first:
  before: |
    resource "aws_iam_policy" "a" {
      for_each    = toset(["read", "write"])
      name        = "policy-${each.key}"
      description = "one"
      policy      = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
      lifecycle {
        create_before_destroy = true
      }
    }
  edit: ['"one"', '"two"']
  says: [have the same name]
  never: [": create_before_destroy"]
  clashes: true
  take: name_prefix in place of name
  then: +/- aws_iam_policy.a["read"], +/- aws_iam_policy.a["write"]

fixed-name-with-no-prefix:
  before: |
    resource "aws_route53_record" "a" {
      zone_id = "Z1"
      name    = "a.example.com"
      type    = "A"
      ttl     = 60
      records = ["10.0.0.1"]
      lifecycle {
        replace_triggered_by = [terraform_data.version]
      }
    }
    resource "terraform_data" "version" { input = "one" }
  edit: [one, two]
  never: [create_before_destroy]

one-edit-that-forces-twice:
  before: |
    variable "fifo" { default = false }
    resource "aws_sqs_queue" "a" {
      name       = var.fifo ? "jobs.fifo" : "jobs"
      fifo_queue = var.fifo
    }
  edit: [false, true]
  never: [ignore_changes]

new-name:
  before: |
    resource "aws_sns_topic" "a" {
      name = "alerts"
    }
  edit: [alerts, alarms]
  never: [ignore_changes, name_prefix]
  take: create_before_destroy
  then: +/- aws_sns_topic.a

numbered-object:
  before: |
    resource "aws_vpc" "a" {
      cidr_block = "10.1.0.0/16"
    }
  edit: [10.1., 10.2.]
  never: [ignore_changes]
  take: create_before_destroy
  then: +/- aws_vpc.a

dependency-with-a-fixed-name:
  before: |
    resource "aws_security_group" "a" {
      name        = "inherited"
      description = "one"
    }
    resource "aws_sns_topic" "b" {
      name = aws_security_group.a.id
    }
  edit: ['"one"', '"two"']
  never: [outage of aws_sns_topic]

rename-of-an-object-with-defaults:
  before: |
    resource "aws_dynamodb_table" "old" {
      name         = "carts"
      billing_mode = "PAY_PER_REQUEST"
      hash_key     = "id"
      attribute {
        name = "id"
        type = "S"
      }
    }
  edit: [old, new]
  says: [holds data]
  take: Move

rename-of-a-network:
  before: |
    resource "aws_vpc" "old" { cidr_block = "10.3.0.0/16" }
    resource "aws_subnet" "old" {
      vpc_id     = aws_vpc.old.id
      cidr_block = "10.3.1.0/24"
    }
  edit: ['"aws_vpc" "old"', '"aws_vpc" "new"', aws_vpc.old, aws_vpc.new]
  never: [ignore_changes, create_before_destroy]
  take: Move

read-that-need-not-wait:
  before: |
    resource "terraform_data" "network" { input = "one" }
    data "aws_region" "here" {
      depends_on = [terraform_data.network]
    }
    resource "terraform_data" "server" { triggers_replace = data.aws_region.here.region }
  edit: [one, two]
  says: [is read only during apply]
  take: Drop the depends_on
  then: "~ terraform_data.network"

module-that-need-not-wait:
  before: |
    resource "terraform_data" "network" { input = "one" }
    module "app" {
      source     = "./app"
      depends_on = [terraform_data.network]
    }
  module: |
    data "aws_region" "here" {}
    resource "terraform_data" "server" {
      triggers_replace = data.aws_region.here.region
    }
  edit: [one, two]
  take: Narrow the depends_on
  then: "~ terraform_data.network"
