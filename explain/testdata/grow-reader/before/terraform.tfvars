n = 2
keys = ["a", "b"]
a = "one"
