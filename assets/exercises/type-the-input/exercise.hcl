title     = "Give an input a type"
objective = "4d"

task = <<-EOT
  `var.disk` takes anything. It should need a `size` that is a number, and may have a `kind`, which is "ssd"
  when it is left out.
EOT

goal "A disk with no kind is an ssd" {
  given  = [{ disk = { size = 20 } }]
  unseen = [{ disk = { size = 300 } }]
  holds  = outputs.disk == { size = given.disk.size, kind = "ssd" }
}

goal "A kind that is given is kept" {
  given  = [{ disk = { size = 5, kind = "hdd" } }]
  unseen = [{ disk = { size = 64, kind = "nvme" } }]
  holds  = outputs.disk == given.disk
}

goal "A size that is missing, or no number, is refused" {
  given   = [{ disk = { kind = "hdd" } }, { disk = { size = "big" } }]
  unseen  = [{ disk = { size = "huge" } }, { disk = { size = [1] } }]
  refused = true
}

hints = [
  "Named attributes of different types make an `object({ … })`.",
  "`optional(TYPE, DEFAULT)` marks an attribute that may be left out.",
]
