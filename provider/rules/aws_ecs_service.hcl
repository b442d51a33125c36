replaces = { launch_type = from != "" && to != "" ? true : unknown }
