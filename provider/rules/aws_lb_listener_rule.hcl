# A block counts only in an action of its own type.
ignores = {
  "action.fixed_response" = !contains([for action in concat(old.action, new.action) : action.type], "fixed-response")
  "action.redirect"       = !contains([for action in concat(old.action, new.action) : action.type], "redirect")
}
