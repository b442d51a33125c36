question "provisioners" {
  page = "A failure taints"

  fail = ["create terraform_data.database:2", "create terraform_data.database:1"]
}

question "skipped" {
  page = "on_failure = continue"

  fail = ["create terraform_data.database:2", "create terraform_data.database:1"]
}
