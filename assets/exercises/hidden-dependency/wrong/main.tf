resource "terraform_data" "app" {
  input = "start"
}

resource "local_file" "settings" {
  filename   = "settings.ini"
  content    = "workers=4"
  depends_on = [terraform_data.app]
}

resource "terraform_data" "report" {
  input = "weekly"
}
