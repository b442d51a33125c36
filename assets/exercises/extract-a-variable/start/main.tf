resource "local_file" "app" {
  filename = "dev-app.conf"
  content  = "env=dev"
}

resource "local_file" "db" {
  filename = "dev-db.conf"
  content  = "port=5432"
}
