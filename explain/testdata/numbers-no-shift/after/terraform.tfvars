base = 8001
