names = ["b2", "a1"]
