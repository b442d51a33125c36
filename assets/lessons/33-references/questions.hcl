question "valid" {
  page = "Names for values"

  name  = "prefixes"
  among = ["var.env", "local.prefix", "local_file.main.content", "variable.env", "locals.prefix", "data.local_file.main.content", "main.content"]
}

question "valid" {
  page = "Blocks with many instances"

  name = "instances"
  among = [
    "local_file.log[0].filename", "local_file.log[*].filename", "local_file.site[\"us\"].filename",
    "local_file.log.filename", "local_file.log[2].filename", "local_file.site[0].filename",
  ]
}

question "value" {
  page = "Blocks with many instances"

  name  = "splat"
  rule  = "a block with count is a list from index 0, and [*] reads each element"
  among = ["local_file.log[*].filename", "local_file.log[1].filename", "local_file.log[0].filename", "[local_file.log[1].filename]", "local_file.log[2].filename"]
}

question "value" {
  page = "Blocks with many instances"

  name  = "keyed"
  rule  = "a block with for_each is a map from each key to its instance"
  among = ["keys(local_file.site)", "local_file.site[\"eu\"].filename", "{ for k, f in local_file.site : k => f.filename }", "local_file.site[0].filename"]
}

question "waits" {
  page = "Each reference is a dependency"

  about = ["create local_file.log[0]", "create local_file.site[\"eu\"]"]
}
