title     = "Write your first resource"
objective = "1a"

task = <<-EOT
  Have Terraform create a file named `hello.txt` that holds the text `Hello`. The `local` provider has a
  resource type for files, `local_file`.
EOT

goal "The plan creates one local_file" {
  holds = [for o in created : o.type] == ["local_file"]
}

goal "It is hello.txt, and holds Hello" {
  holds = basename(created[0].values.filename) == "hello.txt" && trimspace(created[0].values.content) == "Hello"
}

hints = [
  "A block starts `resource \"TYPE\" \"NAME\" {`. The name is yours to choose.",
  "`local_file` takes the arguments `filename` and `content`.",
]
