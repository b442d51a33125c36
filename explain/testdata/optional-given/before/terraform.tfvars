spec = { a = { name = "n" } }
