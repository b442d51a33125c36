question "errors" {}
