resource "terraform_data" "a" {
  count = 3
  provisioner "local-exec" {
    command = "echo ${terraform_data.a[0].id}"
  }
}
