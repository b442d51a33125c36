k = "key-ibis-55"
pin = "j9x"
a = "one"
