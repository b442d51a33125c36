title     = "Use a second region"
objective = "2c"

task = <<-EOT
  Both topics would be made in us-east-1. Put `standby` in eu-west-1, and leave `primary` where it is.
EOT

goal "primary is in us-east-1" {
  holds = [for o in objects : o.values.region if o.values.name == "primary"] == ["us-east-1"]
}

goal "standby is in eu-west-1" {
  holds = [for o in objects : o.values.region if o.values.name == "standby"] == ["eu-west-1"]
}

hints = [
  "A second `provider \"aws\"` block needs an `alias`.",
  "A resource gets the default configuration unless it has `provider = aws.ALIAS`.",
]
