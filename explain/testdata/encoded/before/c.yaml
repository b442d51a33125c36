size: 1
name: x
