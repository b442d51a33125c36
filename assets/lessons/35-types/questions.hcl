question "accepted" {
  page = "One type for all elements"

  name  = "list"
  about = ["ports"]
  among = ["[22, \"80\"]", "[]", "[80, 80]", "443", "[\"http\"]", "{ web = 80 }"]
}

question "accepted" {
  page = "Leaving something out"

  name  = "object"
  about = ["disk"]
  among = ["{ size = 5 }", "{ size = \"20\", kind = \"hdd\" }", "{ size = 5, zone = \"a\" }", "{ kind = \"hdd\" }", "{ size = \"big\" }", "[5, \"ssd\"]"]
}

question "accepted" {
  page = "One type for all elements"

  name  = "map"
  about = ["tags"]
  among = ["{ a = 1, b = true }", "{}", "{ a = [\"x\"] }", "[\"a\", \"b\"]", "\"a=b\""]
}

question "accepted" {
  page = "Structures"

  name  = "tuple"
  about = ["pair"]
  among = ["[\"db\", 3]", "[1, \"2\"]", "[\"db\"]", "[\"db\", 3, 4]", "[3, \"db\"]"]
}

question "value" {
  page = "Collections"

  name  = "set"
  rule  = "a list keeps duplicates and is indexed from 0, and a set does neither"
  among = ["length(var.ports)", "length(toset(var.ports))", "var.ports[1]", "var.ports[0]", "toset(var.ports)[0]"]
}

question "value" {
  page = "Leaving something out"

  name  = "conversion"
  rule  = "a value is converted to the declared type, and optional() fills a gap"
  among = ["var.tags[\"tier\"]", "var.disk.kind", "var.disk.size", "var.tags[\"kind\"]", "length(var.tags) - 1"]
  about = ["var.tags[\"tier\"]", "var.disk.kind", "var.tags[\"kind\"]"]
}
