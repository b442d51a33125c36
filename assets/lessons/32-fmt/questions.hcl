question "formatted" {
  page = "One layout for everyone"

  about = ["main.tf", "variables.tf"]
}
