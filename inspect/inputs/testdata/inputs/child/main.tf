variable "name" {
  type = string
}

variable "shards" {
  default = 3
}

resource "terraform_data" "shard" {
  count = var.shards
  input = var.name
}
