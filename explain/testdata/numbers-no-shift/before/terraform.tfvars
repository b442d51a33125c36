base = 8000
