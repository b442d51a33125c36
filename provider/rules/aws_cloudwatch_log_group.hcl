ignores  = { retention_in_days = (written.log_group_class ? new.log_group_class : known(new.log_group_class, "")) == "DELIVERY" }
may_fill = { log_group_class = to == "STANDARD", deletion_protection_enabled = !to }
fills    = { name_prefix = written.name && !generated(new.name) ? "" : unknown }
