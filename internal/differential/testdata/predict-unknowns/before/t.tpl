${a}x
