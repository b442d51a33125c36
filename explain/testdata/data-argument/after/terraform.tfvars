env = "two"
