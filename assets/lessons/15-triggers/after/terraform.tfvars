schema = 8
