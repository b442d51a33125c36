parts = { a = "echo 2" }
org = "two"
noise = "blue"
