a = "two"
b = "blue"
n = 2
