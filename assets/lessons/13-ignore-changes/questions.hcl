question "replaced" {
  set = [{ location = "EU" }]
}

question "updated" {
  set = [{ class = "COLDLINE" }, { class = "COLDLINE", location = "EU" }]
}
