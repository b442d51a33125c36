ports = [22, 80]
team = "one"
name = "red"
