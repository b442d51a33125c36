question "accepted" {
  page = "Refuse a bad input"

  name  = "range"
  about = ["replicas"]
  among = ["1", "5", "\"3\"", "0", "6", "-1"]
}

question "accepted" {
  page = "Patterns and other variables"

  name  = "pattern"
  about = ["name"]
  among = ["\"web2\"", "\"x\"", "\"2web\"", "\"Web\"", "\"web-2\"", "\"\""]
}
