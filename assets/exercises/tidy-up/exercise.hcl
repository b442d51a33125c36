title     = "Format it by hand"
objective = "3g"
applied   = true

task = <<-EOT
  Put this file in the style that `terraform fmt` gives, without changing what it means. Doing it once by hand
  shows what the command does for you.
EOT

goal "terraform fmt would change nothing" {
  holds = formatted
}

goal "Nothing is created, changed or destroyed" {
  holds = length(changed) == 0
}

hints = [
  "Indent by two spaces for each level, and put one space on each side of `=`.",
  "In a run of arguments on neighbouring lines, the `=` signs line up.",
  "A comma has a space after it, and there is a space before `{`.",
]
