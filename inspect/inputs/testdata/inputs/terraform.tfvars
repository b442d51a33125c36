size   = 2
tags   = { team = "shop" }
labels = { tier = "web" }
