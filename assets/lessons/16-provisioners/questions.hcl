question "provisioners" {
  set = [{ nodes = 3 }, { owner = "data" }]
}

question "provisioners" {
  set = [{ nodes = 1 }]
}
