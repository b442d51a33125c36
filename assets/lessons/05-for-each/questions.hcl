question "addresses" {
  page = "Sets"

  set = [
    { zones = { eu = "europe-west4-a", us = "us-central1-a" } },
    { teams = ["ops", "data", "ops"] },
  ]
}

question "replaced" {
  page = "Watch it expand"

  set = [
    { zones = { asia = "asia-east1-b", us = "us-east1-b" } },
    { zones = { apac = "asia-east1-b", us = "us-west1-a" } },
  ]
}
