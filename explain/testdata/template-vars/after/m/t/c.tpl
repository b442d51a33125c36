port 81
