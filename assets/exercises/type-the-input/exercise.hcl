title     = "Give an input a type"
objective = "4d"

task = <<-EOT
  `var.disk` takes anything. It should need a `size` that is a number, and may have a `kind`, which is "ssd"
  when it is left out.
EOT

goal "A disk with no kind is an ssd" {
  given = [{ disk = { size = 20 } }]
  holds = outputs.disk == { size = 20, kind = "ssd" }
}

goal "A kind that is given is kept" {
  given = [{ disk = { size = 5, kind = "hdd" } }]
  holds = outputs.disk == given.disk
}

goal "A size that is missing, or no number, is refused" {
  given   = [{ disk = { kind = "hdd" } }, { disk = { size = "big" } }]
  refused = true
}

hints = [
  "Named attributes of different types make an `object({ … })`.",
  "`optional(TYPE, DEFAULT)` marks an attribute that may be left out.",
]
