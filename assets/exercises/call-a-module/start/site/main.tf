variable "name" {}
variable "title" {}

resource "local_file" "page" {
  filename = "${var.name}.html"
  content  = "<h1>${var.title}</h1>"
}
