n = 1
on = false
m = { a = true, b = false }
noise = "two"
