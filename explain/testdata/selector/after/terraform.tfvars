env = "prod"
i = 1
