title     = "Put provisioners in order"
objective = "3e"

task = <<-EOT
  The database must run `./migrate`, `./seed` and `./announce`, in that order, and the app must wait for them. Only
  a failed announcement may be ignored. `./backup` is for when the database is destroyed.
EOT

hints = [
  "A resource's provisioners run in the order in which they are written, and its dependents wait for all of them.",
  "A provisioner takes `on_failure = continue`, and `when = destroy`.",
]

goal "A create runs migrate, seed and announce, in that order" {
  holds = [for p in provisioners["terraform_data.database"] : p.command if !p.on_destroy] == ["./migrate", "./seed", "./announce"]
}

goal "Only a failure of announce is ignored" {
  holds = [for p in provisioners["terraform_data.database"] : p.command if p.continues] == ["./announce"]
}

goal "A destroy runs backup" {
  holds = [for p in provisioners["terraform_data.database"] : p.command if p.on_destroy] == ["./backup"]
}

goal "The app is deployed after the database" {
  holds = [for o in objects : contains(o.needs, "terraform_data.database") if o.type == "terraform_data" && contains(provisioners[o.block][*].command, "./deploy")] == [true] && contains(objects[*].block, "terraform_data.database")
}
