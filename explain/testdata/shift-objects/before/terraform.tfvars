users = [{ name = "ann", role = "dev" }, { name = "bob", role = "dev" }, { name = "cy", role = "ops" }]
