token = "new-heron-9035"
users = ["usr-mole-2", "usr-newt-3"]
pin = "z7q"
conf = { key = "cfg-stork-22" }
