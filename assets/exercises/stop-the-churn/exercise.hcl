title     = "Stop a replacement on every run"
objective = "3d"
applied   = true

task = <<-EOT
  This was applied a moment ago, and yet the plan replaces `deploy` again, as it will every time. It should be
  replaced when `var.release` changes, and only then.
EOT

goal "Once your code is applied, the next plan is empty" {
  later = true
  given = [{ release = "1.0" }]
  holds = length(changed) == 0
}

goal "A new release replaces deploy" {
  later  = true
  given  = [{ release = "1.1" }]
  unseen = [{ release = "1.0.1" }, { release = "2.0" }]
  holds  = [for o in replaced : o.address] == ["terraform_data.deploy"]
}

hints = [
  "Open the causes of the replacement. Which value differs on every run?",
  "Any change in `triggers_replace` replaces the resource, so it should hold only the release.",
]
