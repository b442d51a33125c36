replaces = { instance_tenancy = !(from == "dedicated" && to == "default") }
fills    = { enable_dns_hostnames = false, enable_network_address_usage_metrics = false }
