title     = "Publish a map as an output"
objective = "4c"

task = <<-EOT
  Add an output `paths` that maps each team to the name of its file, as in `{ ads = "ads.txt" }`. It must follow
  `var.teams`.
EOT

goal "paths maps each team to its file's name" {
  holds = outputs.paths == { ads = "ads.txt", web = "web.txt" }
}

goal "It follows var.teams" {
  given  = [{ teams = ["hr"] }, { teams = [] }]
  unseen = [{ teams = ["qa", "ops", "ads"] }]
  holds  = outputs.paths == { for t in given.teams : t => "${t}.txt" }
}

hints = [
  "`local_file.team` is a map from each key to its instance. Try it in the console.",
  "`{ for key, file in MAP : key => … }` builds a map.",
]
