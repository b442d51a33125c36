teams = ["ads", "ops", "web"]
