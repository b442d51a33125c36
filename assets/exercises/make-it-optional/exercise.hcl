title     = "Make a resource optional"
objective = "4e"
applied   = true

task = <<-EOT
  The debug file exists. Let `var.debug` switch it off. The output should then be null, and not an error.
EOT

goal "With debug on, nothing changes" {
  holds = length(changed) == 0 && outputs.debug_file == "debug.conf"
}

goal "With debug off, the file goes and the output is null" {
  given = [{ debug = false }]
  holds = length(objects) == 0 && try(outputs.debug_file, null) == null
}

hints = [
  "`count = CONDITION ? 1 : 0` is a switch. Terraform moves the existing object to `[0]` by itself.",
  "With a count of 0 there is no `[0]`. `one(LIST)` gives the only element, or null.",
]
