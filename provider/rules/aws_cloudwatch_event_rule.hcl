plain_json = { event_pattern = true }
fills = {
  state       = written.is_enabled ? unknown : "ENABLED", is_enabled = written.state ? unknown : true
  name_prefix = written.name && !generated(new.name) ? "" : unknown
}
