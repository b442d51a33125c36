may_fill = { setting = length([for setting in to : setting if setting.value == "disabled"]) > 0 }
