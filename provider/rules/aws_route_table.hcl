fills = {
  route            = contains(declared, "aws_route") ? unknown : []
  propagating_vgws = contains(declared, "aws_vpn_gateway_route_propagation") ? unknown : []
}
