spec = { a = { name = "n", size = "large" } }
