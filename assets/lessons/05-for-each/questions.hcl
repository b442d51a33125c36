question "addresses" {
  set = [
    { zones = { eu = "europe-west4-a", us = "us-central1-a" } },
    { teams = ["ops", "data", "ops"] },
  ]
}

question "replaced" {
  set = [
    { zones = { asia = "asia-east1-b", us = "us-east1-b" } },
    { zones = { apac = "asia-east1-b", us = "us-west1-a" } },
  ]
}
