used = "one"
unused = "red"
