resource "local_file" "hello" {
  name    = "hello.txt"
  content = "Hello"
}
