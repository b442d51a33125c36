fills = { encrypted = false, performance_mode = "generalPurpose" }
