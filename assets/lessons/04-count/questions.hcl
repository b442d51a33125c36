question "addresses" {
  page = "Watch it expand"

  set = [{ servers = 2 }, { servers = 4 }, { servers = 1, keep_logs = false }]
}

question "destroyed" {
  page = "count as a switch"

  set = [{ servers = 2 }, { servers = 1, keep_logs = false }]
}
