variable "users" {
  type = list(object({ name = string, admin = bool }))
  default = [
    { name = "ada", admin = true },
    { name = "bo", admin = false },
    { name = "cy", admin = true },
  ]
}

output "admins" {
  value = [for user in var.users : upper(user.name) if user.name != "bo"]
}
