parts = { a = "echo 1" }
org = "one"
noise = "red"
