question "replaced" {
  page = "Follow the positions"

  set = [
    { teams = ["ops", "web"] },
    { teams = ["ads", "hr", "ops", "web"] },
    { teams = ["web", "ops", "ads"] },
    { teams = ["ads", "ops", "web", "hr"] },
  ]
}

question "destroyed" {
  page = "Two buckets too many"

  set = [{ teams = ["ops", "web"] }]
}
