stage    = "prod"
workers  = 3
password = "plum-otter-prod"

database = {
  size = "db.r6g.large"
}
