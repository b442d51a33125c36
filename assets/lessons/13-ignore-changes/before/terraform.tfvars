class = "STANDARD"
