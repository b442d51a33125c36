edit = "This was applied with `random_pet.server` alone. Then the second block was added."

question "created" {
  page = "Say what, not how"
}
