variable "ports" {
  type    = list(number)
  default = [443, 80, 443]
}

variable "disk" {
  type    = object({ size = number, kind = optional(string, "ssd") })
  default = { size = 10 }
}

variable "tags" {
  type    = map(string)
  default = { team = "ops", tier = 1 }
}

variable "pair" {
  type    = tuple([string, number])
  default = ["web", 2]
}
