ignore = false
