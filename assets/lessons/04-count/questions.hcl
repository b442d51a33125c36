question "addresses" {
  set = [{ servers = 2 }, { servers = 4 }, { servers = 1, keep_logs = false }]
}

question "destroyed" {
  set = [{ servers = 2 }, { servers = 1, keep_logs = false }]
}
