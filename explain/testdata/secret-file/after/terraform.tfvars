plain = "mod-finch-46"
