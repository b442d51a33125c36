edit = "This was applied with release 1.4. A reviewer wants to know what 1.5 does."

question "replaced" {
  page = "A change can be read first"
}
