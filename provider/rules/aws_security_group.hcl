may_fill = { name = to == "" || generated(to) }
fills = {
  ingress     = contains(declared, "aws_security_group_rule") || contains(declared, "aws_vpc_security_group_ingress_rule") ? unknown : []
  egress      = contains(declared, "aws_security_group_rule") || contains(declared, "aws_vpc_security_group_egress_rule") ? unknown : []
  name_prefix = written.name && !generated(new.name) ? "" : unknown
}
