teams = ["ads", "data", "ops", "web"]
