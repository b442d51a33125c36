a = "one"
b = "bee"
