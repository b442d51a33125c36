class = "NEARLINE"
