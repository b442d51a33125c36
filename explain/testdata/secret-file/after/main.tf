variable "plain" {}

resource "terraform_data" "f" {
  triggers_replace = sensitive(file("key.txt"))
}

resource "terraform_data" "h" {
  triggers_replace = sha1(sensitive(trimspace(file("other.txt"))))
}

module "m" {
  source = "./m"
  key    = var.plain
}
