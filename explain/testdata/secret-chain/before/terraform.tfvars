token = "old-walrus-4471"
users = ["usr-lynx-1", "usr-mole-2", "usr-newt-3"]
pin = "q7z"
conf = { key = "cfg-crane-11" }
