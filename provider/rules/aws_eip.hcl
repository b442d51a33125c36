fills = { domain = "vpc", instance = contains(declared, "aws_eip_association") || written.network_interface ? unknown : "" }
