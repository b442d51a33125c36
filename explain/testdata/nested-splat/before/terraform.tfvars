a = "one"
b = "red"
