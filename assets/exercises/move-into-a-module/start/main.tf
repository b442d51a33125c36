resource "local_file" "settings" {
  filename = "settings.ini"
  content  = "workers=4"
}
