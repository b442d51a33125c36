k = "key-rook-66"
pin = "j9x"
a = "two"
