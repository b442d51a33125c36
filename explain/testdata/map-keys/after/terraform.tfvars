a = "two"
b = "blue"
c = "same"
