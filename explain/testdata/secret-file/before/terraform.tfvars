plain = "mod-eagle-35"
