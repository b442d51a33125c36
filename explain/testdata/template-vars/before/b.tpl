line
old
