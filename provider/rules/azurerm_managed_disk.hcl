replaces = { disk_size_gb = to > from ? false : unknown }
