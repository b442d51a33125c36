replaces = { size = to < from }
