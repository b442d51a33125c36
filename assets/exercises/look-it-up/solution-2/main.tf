output "motd" {
  value = file("motd.txt")
}
