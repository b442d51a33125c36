replaces = { "settings.disk_size" = to > from ? false : new.settings[0].disk_autoresize ? unknown : true }
