resource "local_file" "hosts" {
  filename = "hosts.txt"
  content  = join("\n", ["web", "db"])
}
