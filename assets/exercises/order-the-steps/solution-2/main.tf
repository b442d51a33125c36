resource "terraform_data" "database" {
  provisioner "local-exec" {
    command = "./backup"
    when    = destroy
  }

  provisioner "local-exec" {
    command = "./migrate"
  }

  provisioner "local-exec" {
    command = "./seed"
  }

  provisioner "local-exec" {
    command    = "./announce"
    on_failure = continue
  }
}

resource "terraform_data" "app" {
  input = terraform_data.database.id

  provisioner "local-exec" {
    command = "./deploy"
  }
}
