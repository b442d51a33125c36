resource "local_file" "motd" {
  filename = "${path.module}/motd.txt"
  content  = "Welcome"
}

output "motd" {
  value = local_file.motd.content
}
