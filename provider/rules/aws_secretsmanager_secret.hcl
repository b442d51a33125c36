fills = {
  policy      = contains(declared, "aws_secretsmanager_secret_policy") ? unknown : ""
  name_prefix = written.name && !generated(new.name) ? "" : unknown
  replica     = []
}
