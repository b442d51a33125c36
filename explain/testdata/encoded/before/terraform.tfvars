a = "one"
b = "red"
c = "cee"
d = "dee"
