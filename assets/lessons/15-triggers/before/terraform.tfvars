schema = 7
