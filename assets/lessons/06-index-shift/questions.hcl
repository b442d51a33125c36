question "replaced" {
  set = [
    { teams = ["ops", "web"] },
    { teams = ["ads", "hr", "ops", "web"] },
    { teams = ["web", "ops", "ads"] },
    { teams = ["ads", "ops", "web", "hr"] },
  ]
}

question "destroyed" {
  set = [{ teams = ["ops", "web"] }]
}
