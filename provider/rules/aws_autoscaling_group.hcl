fills = { default_cooldown = 300, health_check_type = "EC2" }
