n = 3
on = true
m = { a = true, b = true }
noise = "one"
