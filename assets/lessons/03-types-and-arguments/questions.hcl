question "errors" {
  page = "Required arguments"
}
