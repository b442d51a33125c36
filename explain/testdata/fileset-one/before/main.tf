resource "terraform_data" "hash" {
  triggers_replace = sha1(join("", [for f in fileset(path.module, "site/*") : filesha1(f)]))
}

resource "terraform_data" "each" {
  for_each = fileset("${path.module}/conf", "*")
  triggers_replace = filemd5("${path.module}/conf/${each.key}")
}

resource "terraform_data" "names" {
  triggers_replace = fileset(path.module, "more/*")
}

