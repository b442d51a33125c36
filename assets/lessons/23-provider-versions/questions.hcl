question "provider-version" {
  page = "Writing a constraint"

  name  = "pessimistic"
  about = ["~> 4.1", "~> 4.1.0", "~> 4.2.0", "~> 5.0.0", "~> 4"]
  among = ["4.1.0", "4.1.7", "4.2.3", "4.10.0", "5.0.2", "5.1.0"]
}

question "provider-version" {
  page = "A constraint, resolved"

  name  = "ranges"
  about = [">= 2.0, < 3.0", ">= 2.1", "2.1.0", "~> 2.0, != 2.6.0", "<= 3.0.0"]
  among = ["2.1.0", "2.5.4", "2.6.0", "3.0.0", "3.2.0", "4.0.0-rc1"]
}
