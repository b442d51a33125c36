a = "two"
b = "bee"
