title     = "Work out subnets"
objective = "4e"

task = <<-EOT
  Make the output `subnets` map each zone to a /24 of the /16 in `var.network`: the first zone gets the first
  /24, and so on.
EOT

goal "a gets 10.0.0.0/24, and b gets 10.0.1.0/24" {
  holds = outputs.subnets == { a = "10.0.0.0/24", b = "10.0.1.0/24" }
}

goal "It follows both variables" {
  given  = [{ network = "172.20.0.0/16", zones = ["z", "x", "y"] }]
  unseen = [{ network = "10.77.0.0/16", zones = ["d", "b", "a", "c"] }]
  holds  = outputs.subnets == { for i, zone in given.zones : zone => cidrsubnet(given.network, 8, i) }
}

hints = [
  "`for i, zone in var.zones` gives each index as well as each element.",
  "`cidrsubnet(PREFIX, BITS, NUMBER)` adds bits to the prefix. From /16 to /24 is 8.",
]
