env = "one"
