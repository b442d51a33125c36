question "valid" {
  page = "Values come out as outputs"

  name  = "from-the-root"
  among = ["module.app.label", "local.owner", "var.region", "module.app.name", "module.app.terraform_data.server", "local.full", "var.name"]
}

question "valid" {
  page = "A child sees only its own"

  name  = "from-the-child"
  in    = "module.app"
  among = ["var.name", "local.full", "var.env", "var.region", "local.owner", "module.app.label"]
}
