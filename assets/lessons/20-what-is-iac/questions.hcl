question "created" {
  set = [{ servers = 2 }, { servers = 3 }]
}
