question "replaced" {
  page = "Set once, then left alone"

  set = [{ location = "EU" }]
}

question "updated" {
  page = "Set once, then left alone"

  set = [{ class = "COLDLINE" }, { class = "COLDLINE", location = "EU" }]
}
