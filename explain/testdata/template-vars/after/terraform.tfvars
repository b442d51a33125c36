used = "two"
unused = "blue"
