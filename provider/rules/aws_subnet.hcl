replaces = { ipv6_cidr_block = from != "" && old.assign_ipv6_address_on_creation && to != from }
fills    = { private_dns_hostname_type_on_launch = new.ipv6_native || written.ipv6_cidr_block ? unknown : "ip-name" }
