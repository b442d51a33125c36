replaces = { secret_string = from != "" && to != "" ? true : unknown }
