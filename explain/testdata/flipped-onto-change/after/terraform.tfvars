big = true
large = "two"
