# A block counts only in an action of its own type.
ignores = {
  "default_action.fixed_response" = !contains([for action in concat(old.default_action, new.default_action) : action.type], "fixed-response")
  "default_action.redirect"       = !contains([for action in concat(old.default_action, new.default_action) : action.type], "redirect")
}
