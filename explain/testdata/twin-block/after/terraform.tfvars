ignore = true
