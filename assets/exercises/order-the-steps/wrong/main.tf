resource "terraform_data" "database" {
  provisioner "local-exec" {
    command = "./migrate"
  }

  provisioner "local-exec" {
    command    = "./seed"
    on_failure = continue
  }

  provisioner "local-exec" {
    command    = "./announce"
    on_failure = continue
  }

  provisioner "local-exec" {
    command = "./backup"
    when    = destroy
  }
}

resource "terraform_data" "app" {
  provisioner "local-exec" {
    command = "./deploy"
  }
}
