names = ["a1", "b2", "c3"]
