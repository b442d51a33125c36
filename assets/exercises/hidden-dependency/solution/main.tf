resource "terraform_data" "app" {
  input      = "start"
  depends_on = [local_file.settings]
}

resource "local_file" "settings" {
  filename = "settings.ini"
  content  = "workers=4"
}

resource "terraform_data" "report" {
  input = "weekly"
}
