resource "terraform_data" "database" {
  provisioner "local-exec" {
    command    = "./announce"
    on_failure = continue
  }
  provisioner "local-exec" { command = "./migrate" }
  provisioner "local-exec" { command = "./seed" }
}

resource "terraform_data" "app" {
  input = terraform_data.database.id
  provisioner "local-exec" { command = "./deploy" }
}

resource "terraform_data" "docs" {
  provisioner "local-exec" { command = "./publish" }
}
