on = false
a = "two"
