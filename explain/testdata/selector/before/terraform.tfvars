env = "dev"
i = 0
