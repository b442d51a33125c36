title     = "Make it valid"
objective = "3c"

task = <<-EOT
  This code has three mistakes. Mend them, and keep what it means: a pet name of `var.words` words, and a file
  that holds that name.
EOT

goal "The code is valid" {}

goal "The name has as many words as var.words says" {
  given  = [{ words = 2 }, { words = 4 }]
  unseen = [{ words = 7 }]
  holds  = [for o in objects : o.values.length if o.type == "random_pet"] == [given.words]
}

goal "The file is made from the name" {
  holds = [for o in objects : try(o.values.content, null) == null && reads(o.block, "content", "random_pet.name.id") if o.type == "local_file"] == [true]
}

hints = [
  "Each error gives a line. Mend one, save, and read the next.",
  "A variable is read as `var.NAME`, and the name must match its block.",
  "A `random_pet` has the name that it made in `id`, and a `local_file` takes `content`.",
]
