a = true
b = true
