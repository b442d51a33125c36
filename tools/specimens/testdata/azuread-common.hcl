resource "azuread_application" "main" {
  display_name = "Shop"
  stored       = { id = "/applications/00000000-0000-0000-0000-000000000003" }
}

resource "azuread_service_principal" "main" {
  client_id = "00000000-0000-0000-0000-000000000003"
}

resource "azuread_group" "main" {
  display_name     = "Operators"
  security_enabled = true
}
