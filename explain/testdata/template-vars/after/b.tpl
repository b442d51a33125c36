line
new
