a = false
b = false
