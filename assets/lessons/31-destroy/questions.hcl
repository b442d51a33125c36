question "waits" {
  page = "In reverse"

  destroy = true
  about   = ["delete terraform_data.network", "delete terraform_data.subnet"]
}
