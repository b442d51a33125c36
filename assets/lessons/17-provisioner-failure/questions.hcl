question "provisioners" {
  fail = ["create terraform_data.database:2", "create terraform_data.database:1"]
}

question "skipped" {
  fail = ["create terraform_data.database:2", "create terraform_data.database:1"]
}
