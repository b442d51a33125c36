on = true
a = "one"
