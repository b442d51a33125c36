location = "US"
