a = 2
b = 1
c = "blue"
