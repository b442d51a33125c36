question "errors" {
  set = [{ location = "US" }, { class = "NEARLINE" }]
}

question "errors" {
  destroy = true
}
