question "errors" {
  page = "A plan that is refused"

  set = [{ location = "US" }, { class = "NEARLINE" }]
}

question "errors" {
  page = "A plan that is refused"

  destroy = true
}
