ports = [22, 443]
team = "two"
name = "blue"
