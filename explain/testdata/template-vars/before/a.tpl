hello ${used}
