variable "create" {
  description = "Whether to make anything."
  type        = bool
  default     = true
}

variable "queues" {
  type    = set(string)
  default = ["orders"]
}

variable "size" {
  type    = number
  default = 1
  validation {
    condition     = var.size < 10
    error_message = "The size must be under ten."
  }
}

variable "tags" {
  description = "Conflicts with `labels`. The name is added."
  default     = {}
}

variable "labels" {
  type    = map(string)
  default = null
}

variable "名前" {
  description = "表示名"
  type        = string
}

variable "password" {
  type      = string
  sensitive = true
  default   = "hunter2-hunter2"
}

variable "writeConnectionSecretToRef" {
  type = object({
    name      = string
    namespace = optional(string, "default")
    keys      = optional(list(object({ path = string })), [])
  })
  default = { name = "db" }
}

variable "forgotten" {
  default = 1
  validation {
    condition     = var.forgotten > 0
    error_message = "Must be positive."
  }
}

variable "only_checked" {
  default = true
}

locals {
  on   = var.create
  dead = var.forgotten # Nothing reads local.dead.
}

check "sane" {
  assert {
    condition     = var.only_checked
    error_message = "No."
  }
}

resource "terraform_data" "node" {
  count            = local.on ? var.size : 0
  input            = [var.tags, var.labels, var.名前, var.writeConnectionSecretToRef]
  triggers_replace = var.password
}

resource "terraform_data" "disk" {
  count = length(terraform_data.node)
  input = terraform_data.node[count.index].id
}

resource "terraform_data" "later" {
  depends_on = [terraform_data.node]
}

module "queue" {
  source   = "./child"
  for_each = var.queues
  name     = each.key
}

output "password" {
  value     = var.password
  sensitive = true
}
