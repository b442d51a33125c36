big = true
small = "two"
large = "xl"
other = "blue"
