ports = ["80", "8443"]
extra = "x"
quiet = "blue"
