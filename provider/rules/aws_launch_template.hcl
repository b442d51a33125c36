fills = {
  metadata_options = []
  name_prefix      = written.name && !generated(new.name) ? "" : unknown
}
recomputes = { latest_version = length(setsubtract(changed, ["description", "default_version", "update_default_version"])) > 0 ? true : unknown }
