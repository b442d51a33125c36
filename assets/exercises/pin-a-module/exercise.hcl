title     = "Pin a module"
objective = "5d"
prepare   = "publish_module acme/network/aws 2.4.0 2.4.1 2.5.0 3.0.0"

task = <<-EOT
  A fresh clone gets whichever release of this module is newest. Allow 2.4.1 and later fixes to 2.4, and nothing
  else. The module is made up, so planwalk will say that it is not installed.
EOT

goal "2.4.1 and later fixes to 2.4 are allowed" {
  holds = modules.network.source == "acme/network/aws" && alltrue([for v in ["2.4.1", "2.4.2", "2.4.12", "2.4.907"] : allows(modules.network.version, v)])
}

goal "No other release is, such as 2.4.0 or 2.5.0" {
  holds = !anytrue([for v in ["1.9.0", "2.3.8", "2.4.0", "2.5.0", "2.5.1", "2.17.0", "3.0.0", "8.4.1"] : allows(modules.network.version, v)])
}

hints = [
  "A registry module takes a `version` argument.",
  "`~>` lets only the last number that you write grow, so write all three.",
]
