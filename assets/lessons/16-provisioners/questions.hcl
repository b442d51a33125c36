question "provisioners" {
  page = "When they run again"

  set = [{ nodes = 3 }, { owner = "data" }]
}

question "provisioners" {
  page = "Before a destroy"

  set = [{ nodes = 1 }]
}
