users = [{ name = "bob", role = "dev" }, { name = "cy", role = "ops" }]
