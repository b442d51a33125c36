may_fill = { name = to == "" || generated(to) }
fills = {
  managed_policy_arns = contains(declared, "aws_iam_role_policy_attachment") || contains(declared, "aws_iam_policy_attachment") ? unknown : []
  name_prefix         = written.name && !generated(new.name) ? "" : unknown
  inline_policy       = contains(declared, "aws_iam_role_policy") ? unknown : []
}
