size: 2
name: x
