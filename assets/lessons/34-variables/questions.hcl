question "accepted" {
  page = "Types"

  about = ["replicas"]
  among = ["3", "\"4\"", "2.5", "\"three\"", "true", "[3]"]
}
