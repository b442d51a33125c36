locals {
  zone       = "us-east-2a"
  other_zone = "us-east-2b"
  ami        = "ami-12c6146b"
  tags       = { Name = "shop", team = "web" }
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc" "full" {
  cidr_block                       = "10.1.0.0/16"
  enable_dns_hostnames             = true
  enable_dns_support               = true
  instance_tenancy                 = "dedicated"
  assign_generated_ipv6_cidr_block = true
  tags                             = local.tags
}

resource "aws_subnet" "a" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.1.0/24"
  availability_zone = local.zone
}

resource "aws_subnet" "b" {
  vpc_id                  = aws_vpc.main.id
  cidr_block              = "10.0.2.0/24"
  availability_zone       = local.other_zone
  map_public_ip_on_launch = true
  tags                    = local.tags
}

resource "aws_subnet" "six" {
  vpc_id                          = aws_vpc.full.id
  cidr_block                      = "10.1.2.0/24"
  ipv6_cidr_block                 = "2600:1f16:1:1::/64"
  assign_ipv6_address_on_creation = true
  plan_only                       = true
  edits                           = [{ ipv6_cidr_block = "2600:1f16:1:2::/64" }]
}

resource "aws_subnet" "six_by_hand" {
  vpc_id          = aws_vpc.full.id
  cidr_block      = "10.1.3.0/24"
  ipv6_cidr_block = "2600:1f16:1:3::/64"
  plan_only       = true
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_internet_gateway" "other" {
  vpc_id = aws_vpc.full.id
  tags   = local.tags
}

resource "aws_egress_only_internet_gateway" "main" {
  vpc_id = aws_vpc.full.id
}

resource "aws_eip" "bare" {}

resource "aws_eip" "nat" {
  domain = "vpc"
  tags   = local.tags
}

resource "aws_nat_gateway" "public" {
  subnet_id     = aws_subnet.a.id
  allocation_id = aws_eip.nat.id
}

resource "aws_nat_gateway" "private" {
  subnet_id         = aws_subnet.b.id
  connectivity_type = "private"
}

resource "aws_route_table" "bare" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "inline" {
  vpc_id = aws_vpc.main.id
  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.main.id
  }
  route {
    cidr_block     = "172.16.0.0/16"
    nat_gateway_id = aws_nat_gateway.public.id
  }
  tags = local.tags
}

resource "aws_route" "internet" {
  route_table_id         = aws_route_table.bare.id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.main.id
  edits                  = [{ destination_cidr_block = "10.9.0.0/16" }]
}

resource "aws_route" "nat" {
  route_table_id         = aws_route_table.bare.id
  destination_cidr_block = "172.17.0.0/16"
  nat_gateway_id         = aws_nat_gateway.public.id
}

resource "aws_route_table_association" "a" {
  route_table_id = aws_route_table.bare.id
  subnet_id      = aws_subnet.a.id
}

resource "aws_security_group" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group" "web" {
  name        = "web"
  description = "Web servers"
  vpc_id      = aws_vpc.main.id
  ingress {
    description = "HTTPS"
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8", "192.168.0.0/16"]
  }
  ingress {
    from_port       = 22
    to_port         = 22
    protocol        = "tcp"
    security_groups = [aws_security_group.main.id]
  }
  egress {
    from_port   = 0
    to_port     = 0
    protocol    = "-1"
    cidr_blocks = ["0.0.0.0/0"]
  }
  tags  = local.tags
  edits = [{ "ingress.cidr_blocks" = ["192.168.0.0/16", "10.0.0.0/8"] }]
}

resource "aws_security_group" "prefixed" {
  name_prefix            = "app-"
  vpc_id                 = aws_vpc.main.id
  revoke_rules_on_delete = true
}

resource "aws_security_group_rule" "cidr" {
  type              = "ingress"
  security_group_id = aws_security_group.prefixed.id
  from_port         = 80
  to_port           = 80
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8", "192.168.0.0/16"]
}

resource "aws_security_group_rule" "peer" {
  type                     = "egress"
  security_group_id        = aws_security_group.prefixed.id
  from_port                = 0
  to_port                  = 0
  protocol                 = "-1"
  source_security_group_id = aws_security_group.main.id
  description              = "To peers"
}

resource "aws_vpc_security_group_ingress_rule" "cidr" {
  security_group_id = aws_security_group.prefixed.id
  from_port         = 8080
  to_port           = 8080
  ip_protocol       = "tcp"
  cidr_ipv4         = "10.0.0.0/8"
  edits             = [{ cidr_ipv4 = "10.0.0.0/16" }]
}

resource "aws_vpc_security_group_ingress_rule" "peer" {
  security_group_id            = aws_security_group.prefixed.id
  from_port                    = 53
  to_port                      = 53
  ip_protocol                  = "udp"
  referenced_security_group_id = aws_security_group.main.id
  description                  = "DNS"
  tags                         = local.tags
}

resource "aws_vpc_security_group_egress_rule" "cidr" {
  security_group_id = aws_security_group.prefixed.id
  ip_protocol       = "-1"
  cidr_ipv4         = "10.0.0.0/8"
  edits             = [{ cidr_ipv4 = "10.0.0.0/16" }]
}

resource "aws_vpc_security_group_egress_rule" "peer" {
  security_group_id            = aws_security_group.prefixed.id
  from_port                    = 5432
  to_port                      = 5432
  ip_protocol                  = "tcp"
  referenced_security_group_id = aws_security_group.web.id
  description                  = "Database"
}

resource "aws_network_acl" "bare" {
  vpc_id = aws_vpc.main.id
}

resource "aws_network_acl" "inline" {
  vpc_id     = aws_vpc.main.id
  subnet_ids = [aws_subnet.b.id]
  ingress {
    rule_no    = 100
    action     = "allow"
    protocol   = "tcp"
    from_port  = 443
    to_port    = 443
    cidr_block = "0.0.0.0/0"
  }
  egress {
    rule_no    = 100
    action     = "allow"
    protocol   = "-1"
    from_port  = 0
    to_port    = 0
    cidr_block = "0.0.0.0/0"
  }
}

resource "aws_network_acl_rule" "in" {
  network_acl_id = aws_network_acl.bare.id
  rule_number    = 100
  protocol       = "tcp"
  rule_action    = "allow"
  cidr_block     = "10.0.0.0/8"
  from_port      = 22
  to_port        = 22
}

resource "aws_network_acl_rule" "out" {
  network_acl_id = aws_network_acl.bare.id
  rule_number    = 110
  egress         = true
  protocol       = "-1"
  rule_action    = "deny"
  cidr_block     = "0.0.0.0/0"
}

resource "aws_vpc" "defaults" {
  cidr_block = "10.2.0.0/16"
}

resource "aws_default_security_group" "main" {
  vpc_id = aws_vpc.defaults.id
  ingress {
    from_port = 0
    to_port   = 0
    protocol  = "-1"
    self      = true
  }
}

resource "aws_default_route_table" "main" {
  default_route_table_id = aws_vpc.defaults.default_route_table_id
}

resource "aws_default_network_acl" "main" {
  default_network_acl_id = aws_vpc.defaults.default_network_acl_id
  ingress {
    rule_no    = 100
    action     = "allow"
    protocol   = "-1"
    from_port  = 0
    to_port    = 0
    cidr_block = "0.0.0.0/0"
  }
}

resource "aws_vpc_endpoint" "gateway" {
  vpc_id       = aws_vpc.main.id
  service_name = "com.amazonaws.us-east-2.s3"
}

resource "aws_vpc_endpoint" "interface" {
  vpc_id              = aws_vpc.main.id
  service_name        = "com.amazonaws.us-east-2.ssm"
  vpc_endpoint_type   = "Interface"
  subnet_ids          = [aws_subnet.a.id]
  security_group_ids  = [aws_security_group.main.id]
  private_dns_enabled = true
  policy              = local.resource_policy
}

resource "aws_vpc_dhcp_options" "main" {
  domain_name         = "shop.internal"
  domain_name_servers = ["10.0.0.2", "10.0.0.3"]
}

resource "aws_vpc_ipv4_cidr_block_association" "main" {
  vpc_id     = aws_vpc.defaults.id
  cidr_block = "10.3.0.0/16"
}

resource "aws_vpc_peering_connection" "main" {
  vpc_id      = aws_vpc.main.id
  peer_vpc_id = aws_vpc.full.id
  auto_accept = true
}

resource "aws_vpn_gateway" "main" {
  vpc_id = aws_vpc.defaults.id
}

resource "aws_vpn_gateway_route_propagation" "main" {
  vpn_gateway_id = aws_vpn_gateway.main.id
  route_table_id = aws_route_table.bare.id
  plan_only      = true
}

resource "aws_customer_gateway" "main" {
  bgp_asn    = "65000"
  ip_address = "203.0.113.1"
  type       = "ipsec.1"
}

resource "aws_flow_log" "bucket" {
  vpc_id               = aws_vpc.main.id
  traffic_type         = "ALL"
  log_destination_type = "s3"
  log_destination      = aws_s3_bucket.main.arn
}

resource "aws_flow_log" "group" {
  vpc_id          = aws_vpc.main.id
  traffic_type    = "REJECT"
  log_destination = aws_cloudwatch_log_group.main.arn
  iam_role_arn    = aws_iam_role.main.arn
}

resource "aws_ec2_managed_prefix_list" "main" {
  name           = "offices"
  address_family = "IPv4"
  max_entries    = 5
  entry {
    cidr        = "10.0.0.0/8"
    description = "Head office"
  }
}

resource "aws_ec2_transit_gateway" "main" {
  description = "Hub of all"
}

resource "aws_network_interface" "main" {
  subnet_id = aws_subnet.a.id
}

resource "aws_network_interface" "fixed" {
  subnet_id       = aws_subnet.b.id
  private_ips     = ["10.0.2.50"]
  security_groups = [aws_security_group.main.id]
  description     = "A fixed address"
}

resource "aws_vpc_ipam" "main" {
  operating_regions {
    region_name = "us-east-2"
  }
  plan_only = true
}

resource "aws_vpc_ipam_pool" "main" {
  address_family = "ipv4"
  ipam_scope_id  = "ipam-scope-01"
  plan_only      = true
}
