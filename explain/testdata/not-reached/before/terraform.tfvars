a = "one"
b = "red"
n = 1
