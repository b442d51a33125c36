question "sensitive" {
  page = "sensitive hides"

  among = ["local.login", "length(var.password)", "sha256(var.password)", "upper(var.user)", "length(var.user)", "\"$${var.user}:password\""]
}
