names = ["a1", "x9", "c3"]
