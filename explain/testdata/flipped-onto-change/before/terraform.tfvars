big = false
large = "one"
