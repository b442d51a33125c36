a = "one"
b = "same"
