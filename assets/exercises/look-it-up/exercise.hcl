title     = "Read it, and do not manage it"
objective = "4a"

task = <<-EOT
  Another team keeps `motd.txt`. This code would overwrite it, and delete it on a destroy. Read the file
  instead, so that the output `motd` is whatever it holds.
EOT

goal "Terraform manages nothing" {
  holds = length(objects) == 0
}

goal "The output motd is the text of the file" {
  holds = trimspace(outputs.motd) == "Maintenance on Sunday" && anytrue([for source in ["data", "file()", "filebase64()", "templatefile()"] : reads("output.motd", "value", source)])
}

hints = [
  "A `data` block reads something that is managed elsewhere.",
  "`data \"local_file\"` takes only a `filename`, and has the text in `content`.",
  "A reference to it starts with `data.`.",
]
