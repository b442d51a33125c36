a = "one"
b = "red"
c = "cat"
