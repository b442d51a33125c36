title     = "Pass a value between modules"
objective = "5b"

task = <<-EOT
  The app's address range is typed in, and goes wrong when `var.cidr` changes. Have the app take the subnet that
  `module.network` works out.
EOT

goal "The app gets the network's subnet" {
  given  = [{ cidr = "10.0.0.0/16" }, { cidr = "10.9.0.0/16" }]
  unseen = [{ cidr = "172.16.0.0/12" }]
  holds  = [for o in objects : o.values.input if o.module == "module.app"] == [cidrsubnet(given.cidr, 8, 1)]
}

goal "The app takes it from the network, and so waits for it" {
  holds = [for o in objects : contains(o.needs, "module.network.terraform_data.subnet") if o.module == "module.app"] == [true] && reads("module.app", "subnet", "module.network")
}

hints = [
  "A caller cannot read a module's resources, only its outputs.",
  "Add an output to network/main.tf with `terraform_data.subnet.input`, and read it as `module.network.NAME`.",
]
