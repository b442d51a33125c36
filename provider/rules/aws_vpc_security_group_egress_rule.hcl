# It is replaced when one kind of peer takes the place of another.
replaces = {
  cidr_ipv4                    = known(from, "set") == "" ? to != "" : !written.cidr_ipv4
  referenced_security_group_id = known(from, "set") == "" ? to != "" : !written.referenced_security_group_id
}
