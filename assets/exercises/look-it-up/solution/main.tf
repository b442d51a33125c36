data "local_file" "motd" {
  filename = "${path.module}/motd.txt"
}

output "motd" {
  value = data.local_file.motd.content
}
