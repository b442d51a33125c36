replaces = { tier = from == "Advanced" && to == "Standard", type = false }
ignores  = { tier = to == "Intelligent-Tiering" }
fills = {
  tier           = "Standard", data_type = "text"
  insecure_value = ""
}
