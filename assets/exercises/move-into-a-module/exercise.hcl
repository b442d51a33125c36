title     = "Move a resource into a module"
objective = "6d"
applied   = true

task = <<-EOT
  The folder `settings` is a module that makes the same file as the resource here, which exists. Use the module
  in its place, and keep the file.
EOT

goal "The file is managed by the module" {
  holds = [for o in objects : o.module != ""] == [true]
}

goal "Nothing is created, changed or destroyed" {
  holds = length(changed) == 0
}

hints = [
  "Put a `module` block in the place of the resource, and give it the same number of workers.",
  "Inside the module, the address is `module.NAME.local_file.this`. A `moved` block can lead there.",
]
