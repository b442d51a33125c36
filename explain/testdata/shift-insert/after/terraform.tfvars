names = ["new", "a1", "b2"]
