stage    = "dev"
workers  = 0
password = "plum-otter-dev"

database = {
  size = "db.t4g.small"
}
