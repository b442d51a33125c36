a = "one"
b = "red"
c = "same"
