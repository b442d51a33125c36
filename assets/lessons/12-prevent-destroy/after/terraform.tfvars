location = "EU"
