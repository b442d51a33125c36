names = ["b2", "c3"]
