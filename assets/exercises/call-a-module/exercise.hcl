title     = "Call a module for each site"
objective = "5c"

task = <<-EOT
  The folder `site` is a module that nothing calls. Call it once for each entry of `var.sites`, with the key as
  its name and the value as its title.
EOT

goal "Each site gets its page from the module" {
  given  = [{ sites = { blog = "News", shop = "Buy" } }, { sites = { docs = "Help" } }]
  unseen = [{ sites = { wiki = "Notes", blog = "Diary", jobs = "Work" } }]
  holds  = { for o in objects : o.values.filename => o.values.content if o.module != "" } == { for name, title in given.sites : "${name}.html" => "<h1>${title}</h1>" }
}

goal "Later, dropping one site leaves the other alone" {
  later = true
  given = [{ sites = { shop = "Buy" } }]
  holds = length(changed) == 1 && length(objects) == 1
}

hints = [
  "A `module` block needs `source = \"./site\"`, and an argument for each of the variables in site/main.tf.",
  "It takes `for_each`, as a resource does.",
]
