fills = { name_prefix = written.name && !generated(new.name) ? "" : unknown }
