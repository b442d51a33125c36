a = "two"
b = "blue"
c = "cee"
d = "dee"
