a = "two"
b = "blue"
c = "dog"
