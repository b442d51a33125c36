fills = {
  ingress = contains(declared, "aws_network_acl_rule") ? unknown : []
  egress  = contains(declared, "aws_network_acl_rule") ? unknown : []
}
