question "module-version" {
  page = "The newest that is allowed"

  name  = "pessimistic"
  about = ["~> 1.2", "~> 1.2.0", "~> 2.0.0", "~> 1.3.0"]
  among = ["1.2.0", "1.2.9", "1.3.1", "1.11.0", "2.0.3", "2.1.0"]
}

question "module-version" {
  page = "The newest that is allowed"

  name  = "ranges"
  about = ["3.1.0", ">= 3.1.0", "> 3.0.0, < 4.0.0", "~> 3.0, != 3.4.0", "~> 3"]
  among = ["3.0.0", "3.1.0", "3.2.5", "3.4.0", "4.1.0", "5.0.0-beta"]
}
