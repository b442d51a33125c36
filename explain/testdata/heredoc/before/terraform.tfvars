a = "same"
