fills = { allow_overwrite = false }
