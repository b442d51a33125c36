question "addresses" {
  set = [{ sites = { blog = true, shop = false } }, { sites = { docs = true } }]
}

question "replaced" {
  set = [{ location = "EU" }]
}
