names = ["a1", "b2"]
