port 80
