question "value" {
  page = "Shapes of for"

  name = "for"
  rule = "[for] makes a tuple and {for} an object, and if leaves elements out"
  among = [
    "[for t in var.teams : t if t != \"ops\"]", "[for t in var.teams : t != \"ops\"]", "[for i, t in var.teams : i if t != \"ops\"]",
    "{ for i, t in var.teams : t => i if i > 0 }", "[for t in var.teams : t if t == \"ops\"]",
  ]
}

question "value" {
  page = "When a value may be missing"

  name = "lookup"
  rule = "lookup and try fall back on a missing key, and an index fails"
  among = [
    "lookup(var.sizes, \"test\", \"small\")", "lookup(var.sizes, var.env, \"small\")", "var.sizes[\"test\"]",
    "try(var.sizes[\"test\"], var.sizes.prod)",
  ]
}

question "value" {
  page = "Functions for maps"

  name  = "merge"
  rule  = "merge keeps every key, and the last argument that has one wins"
  about = ["merge({ a = 1, b = 2 }, { b = 3 })", "merge({ b = 3 }, { a = 1, b = 2 })"]
  among = ["merge({ a = 1, b = 2 }, { b = 3 })", "merge({ b = 3 }, { a = 1, b = 2 })", "merge({ b = 2 }, { b = 3 })", "merge({ a = 1 }, { b = 2 + 3 })"]
}

question "value" {
  page = "Functions for lists"

  name  = "element"
  rule  = "an index starts at 0; element wraps round at the end, and [ ] fails"
  among = ["element(var.teams, 3)", "element(var.teams, 4)", "var.teams[3]", "var.teams[length(var.teams) - 1]"]
}

question "value" {
  page = "Numbers and networks"

  name  = "cidr"
  rule  = "the second argument lengthens the prefix, and the third numbers the subnet"
  among = ["cidrsubnet(\"10.0.0.0/16\", 8, 2)", "cidrsubnet(\"10.0.0.0/16\", 8, 1)", "cidrsubnet(\"10.0.0.0/16\", 2, 1)", "cidrsubnet(\"10.0.0.0/16\", 4, 2)"]
}

question "value" {
  page = "Functions for lists"

  name  = "lists"
  rule  = "concat joins lists, flatten unnests them, and distinct drops repeats"
  among = ["concat([1, 2], [2, [3]])", "flatten([[1, 2], [2, [3]]])", "distinct(concat([1, 2], [2, 3]))", "concat([[1, 2]], [[2, 3]])"]
}
