a = "two"
b = "blue"
