n = 3
keys = ["a"]
a = "two"
