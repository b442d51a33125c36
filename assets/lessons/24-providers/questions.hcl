edit = "This was applied with the text \"hello\"."

question "updated" {
  page = "The provider decides"
}
