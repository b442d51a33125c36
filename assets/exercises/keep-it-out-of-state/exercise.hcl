title     = "Keep a secret out of the state"
objective = "4h"

task = <<-EOT
  The token is sensitive, and would still be written to the state. Send it to the parameter so that neither a
  state nor a saved plan holds it.
EOT

goal "The token is ephemeral" {
  holds = variables.token.ephemeral
}

goal "The parameter still gets it, and stores no value" {
  holds = [for o in objects : reads(o.block, "value_wo", "var.token") && try(o.values.value, null) == null if o.type == "aws_ssm_parameter"] == [true]
}

hints = [
  "A variable with `ephemeral = true` is never stored, so an ordinary argument refuses it.",
  "`aws_ssm_parameter` has the write-only argument `value_wo`, which needs `value_wo_version` beside it.",
]
