data "local_file" "motd" {
  filename = "${path.module}/motd.txt"
}

output "motd" {
  value = "Maintenance on Sunday"
}
