b = "blue"
