question "addresses" {
  page = "Addresses inside a module"

  set = [{ sites = { blog = true, shop = false } }, { sites = { docs = true } }]
}

question "replaced" {
  page = "Inputs and outputs"

  set = [{ location = "EU" }]
}
