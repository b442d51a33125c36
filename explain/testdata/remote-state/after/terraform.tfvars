a = "two"
b = "same"
