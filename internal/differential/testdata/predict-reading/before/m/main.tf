data "template_file" "t" { template = "a" }
resource "null_resource" "r" { triggers = { a = data.template_file.t.rendered } }
