names = ["a1", "c3"]
