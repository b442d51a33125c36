resource "azurerm_nat_gateway" "main" {
  location            = "westeurope"
  name                = "shop"
  resource_group_name = "shop"
}

resource "azurerm_lb" "main" {
  location            = "westeurope"
  name                = "shop"
  resource_group_name = "shop"
  sku                 = "Standard"
  frontend_ip_configuration {
    name      = "front"
    subnet_id = local.subnet
  }
}

resource "azurerm_virtual_network_peering" "main" {
  name                      = "shop"
  resource_group_name       = "shop"
  virtual_network_name      = "shop"
  remote_virtual_network_id = "${local.network}/virtualNetworks/hub1"
}

resource "azurerm_private_dns_zone_virtual_network_link" "main" {
  name                  = "shop"
  resource_group_name   = "shop"
  private_dns_zone_name = "shop.internal"
  virtual_network_id    = "${local.network}/virtualNetworks/shop1"
}

resource "azurerm_subnet_route_table_association" "main" {
  subnet_id      = local.subnet
  route_table_id = "${local.network}/routeTables/shop1"
}

resource "azurerm_key_vault_access_policy" "main" {
  key_vault_id       = "${local.group}/providers/Microsoft.KeyVault/vaults/shop1"
  tenant_id          = local.uuid
  object_id          = local.uuid
  secret_permissions = ["Get", "List"]
}

resource "azurerm_dns_a_record" "main" {
  name                = "shop"
  resource_group_name = "shop"
  zone_name           = "example.com"
  ttl                 = 60
  records             = ["10.0.0.1", "10.0.0.2"]
}

resource "azurerm_servicebus_namespace" "main" {
  location            = "westeurope"
  name                = "shop-orders"
  resource_group_name = "shop"
  sku                 = "Standard"
}
