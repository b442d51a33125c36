big = false
small = "one"
large = "xl"
other = "red"
