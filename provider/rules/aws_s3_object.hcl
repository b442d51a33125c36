fills    = { storage_class = "STANDARD", acl = "" }
may_fill = { content_type = can(regex("/octet-stream$", to)) }
