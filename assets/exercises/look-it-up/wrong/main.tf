resource "local_file" "motd" {
  filename = "${path.module}/motd.txt"
  content  = "Maintenance on Sunday"
}

output "motd" {
  value = local_file.motd.content
}
