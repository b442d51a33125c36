title     = "State a hidden dependency"
objective = "4f"

task = <<-EOT
  The app reads the settings file when it starts, but no argument shows that, so the two may be made in either
  order. Make the app wait for the file. The report has no need to wait.
EOT

goal "The app waits for the settings" {
  holds = [for o in objects : contains(o.needs, "local_file.settings") if o.address == "terraform_data.app"] == [true]
}

goal "The report waits for neither" {
  holds = [for o in objects : length(setintersection(o.needs, ["local_file.settings", "terraform_data.app"])) if o.address == "terraform_data.report"] == [0]
}

hints = [
  "The order of the blocks in the file means nothing.",
  "`depends_on = [ … ]` goes in the block that has to wait.",
]
