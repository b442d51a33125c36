question "formatted" {
  about = ["main.tf", "variables.tf"]
}
