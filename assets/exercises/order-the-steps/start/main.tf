resource "terraform_data" "database" {
  provisioner "local-exec" {
    command = "./announce"
  }

  provisioner "local-exec" {
    command = "./seed"
  }

  provisioner "local-exec" {
    command = "./migrate"
  }

  provisioner "local-exec" {
    command = "./backup"
  }
}

resource "terraform_data" "app" {
  provisioner "local-exec" {
    command = "./deploy"
  }
}
