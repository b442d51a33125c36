ports = ["80", "443"]
extra = "a"
quiet = "red"
