locals {
  tags  = { team = "web" }
  group = "/subscriptions/00000000-0000-0000-0000-000000000002/resourceGroups/shop"
  uuid  = "00000000-0000-0000-0000-000000000003"
}

locals {
  subnet  = "${local.group}/providers/Microsoft.Network/virtualNetworks/shop/subnets/web1"
  network = "${local.group}/providers/Microsoft.Network"
  web     = "${local.group}/providers/Microsoft.Web"
}

resource "azurerm_resource_group" "main" {
  name     = "shop"
  location = "westeurope"
  tags     = local.tags
  edits    = [{ location = "West Europe" }, { location = "northeurope" }]
}

resource "azurerm_virtual_network" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  address_space       = ["10.0.0.0/16"]
}

resource "azurerm_subnet" "main" {
  name                 = "web"
  resource_group_name  = "shop"
  virtual_network_name = "shop"
  address_prefixes     = ["10.0.1.0/24"]
}

resource "azurerm_network_security_group" "main" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "shop"
  security_rule {
    name                       = "https"
    priority                   = 100
    direction                  = "Inbound"
    access                     = "Allow"
    protocol                   = "Tcp"
    source_port_range          = "*"
    destination_port_range     = "443"
    source_address_prefix      = "*"
    destination_address_prefix = "*"
  }
}

resource "azurerm_network_security_rule" "main" {
  name                        = "https"
  resource_group_name         = "shop"
  network_security_group_name = "web"
  priority                    = 100
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = "443"
  source_address_prefix       = "*"
  destination_address_prefix  = "*"
}

resource "azurerm_subnet_network_security_group_association" "main" {
  subnet_id                 = local.subnet
  network_security_group_id = "${local.network}/networkSecurityGroups/web1"
}

resource "azurerm_network_interface" "main" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "shop"
  ip_configuration {
    name                          = "main"
    subnet_id                     = local.subnet
    private_ip_address_allocation = "Dynamic"
  }
}

resource "azurerm_public_ip" "main" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
}

resource "azurerm_route_table" "main" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "shop"
}

resource "azurerm_private_dns_zone" "main" {
  name                = "shop.internal"
  resource_group_name = "shop"
}

resource "azurerm_private_endpoint" "main" {
  name                = "files"
  location            = "westeurope"
  resource_group_name = "shop"
  subnet_id           = local.subnet
  private_service_connection {
    name                           = "files"
    is_manual_connection           = false
    private_connection_resource_id = "${local.group}/providers/Microsoft.Storage/storageAccounts/files1"
    subresource_names              = ["blob"]
  }
}

resource "azurerm_linux_virtual_machine" "main" {
  name                            = "web"
  location                        = "westeurope"
  resource_group_name             = "shop"
  size                            = "Standard_B2s"
  admin_username                  = "app"
  admin_password                  = "Sample-password1"
  disable_password_authentication = false
  custom_data                     = "ZWNobyAx"
  network_interface_ids           = ["${local.network}/networkInterfaces/web1"]
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
  source_image_reference {
    publisher = "Debian"
    offer     = "debian-12"
    sku       = "12"
    version   = "latest"
  }
}

resource "azurerm_windows_virtual_machine" "main" {
  name                  = "web"
  location              = "westeurope"
  resource_group_name   = "shop"
  size                  = "Standard_B2s"
  admin_username        = "app"
  admin_password        = "Sample-password1"
  network_interface_ids = ["${local.network}/networkInterfaces/web1"]
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
  source_image_reference {
    publisher = "MicrosoftWindowsServer"
    offer     = "WindowsServer"
    sku       = "2022-Datacenter"
    version   = "latest"
  }
}

resource "azurerm_managed_disk" "main" {
  name                 = "data"
  location             = "westeurope"
  resource_group_name  = "shop"
  storage_account_type = "Standard_LRS"
  create_option        = "Empty"
  disk_size_gb         = 64
}

resource "azurerm_storage_account" "main" {
  name                     = "shopfiles1"
  location                 = "westeurope"
  resource_group_name      = "shop"
  account_tier             = "Standard"
  account_replication_type = "LRS"
  edits                    = [{ account_replication_type = "GRS" }, { account_replication_type = "ZRS" }]
}

resource "azurerm_storage_container" "main" {
  name               = "files"
  storage_account_id = "${local.group}/providers/Microsoft.Storage/storageAccounts/files1"
}

resource "azurerm_key_vault" "main" {
  name                = "shop-vault1"
  location            = "westeurope"
  resource_group_name = "shop"
  tenant_id           = local.uuid
  sku_name            = "standard"
}

resource "azurerm_key_vault_secret" "main" {
  name         = "database"
  value        = "sample1"
  key_vault_id = "${local.group}/providers/Microsoft.KeyVault/vaults/shop1"
}

resource "azurerm_role_assignment" "main" {
  scope                = local.group
  role_definition_name = "Reader"
  principal_id         = local.uuid
}

resource "azurerm_user_assigned_identity" "main" {
  name                = "app"
  location            = "westeurope"
  resource_group_name = "shop"
}

resource "azurerm_log_analytics_workspace" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  sku                 = "PerGB2018"
  retention_in_days   = 30
}

resource "azurerm_application_insights" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  application_type    = "web"
}

resource "azurerm_container_registry" "main" {
  name                = "shopimages"
  location            = "westeurope"
  resource_group_name = "shop"
  sku                 = "Basic"
}

resource "azurerm_kubernetes_cluster" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  dns_prefix          = "shop"
  kubernetes_version  = "1.30"
  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v5"
    node_count = 2
  }
  identity {
    type = "SystemAssigned"
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "main" {
  name                  = "web"
  kubernetes_cluster_id = "${local.group}/providers/Microsoft.ContainerService/managedClusters/shop1"
  vm_size               = "Standard_D2s_v5"
  node_count            = 2
}

resource "azurerm_mssql_server" "main" {
  name                         = "shop"
  location                     = "westeurope"
  resource_group_name          = "shop"
  version                      = "12.0"
  administrator_login          = "app"
  administrator_login_password = "Sample-password1"
}

resource "azurerm_mssql_database" "main" {
  name      = "shop"
  server_id = "${local.group}/providers/Microsoft.Sql/servers/shop1"
  sku_name  = "S0"
}

resource "azurerm_postgresql_flexible_server" "main" {
  name                   = "shop"
  location               = "westeurope"
  resource_group_name    = "shop"
  version                = "15"
  sku_name               = "B_Standard_B1ms"
  storage_mb             = 65536
  administrator_login    = "app"
  administrator_password = "Sample-password1"
}

resource "azurerm_service_plan" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  os_type             = "Linux"
  sku_name            = "B1"
}

resource "azurerm_linux_web_app" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  service_plan_id     = "${local.web}/serverFarms/shop1"
  app_settings        = { STAGE = "prod" }
  site_config {
    application_stack {
      node_version = "20-lts"
    }
  }
}

resource "azurerm_windows_web_app" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  service_plan_id     = "${local.web}/serverFarms/shop1"
  site_config {}
}

resource "azurerm_application_gateway" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  sku {
    name     = "Standard_v2"
    tier     = "Standard_v2"
    capacity = 2
  }
  gateway_ip_configuration {
    name      = "main"
    subnet_id = local.subnet
  }
  frontend_port {
    name = "http"
    port = 80
  }
  frontend_ip_configuration {
    name = "public"
  }
  backend_address_pool {
    name = "web"
  }
  backend_http_settings {
    name                  = "web"
    cookie_based_affinity = "Disabled"
    port                  = 80
    protocol              = "Http"
  }
  http_listener {
    name                           = "http"
    frontend_ip_configuration_name = "public"
    frontend_port_name             = "http"
    protocol                       = "Http"
  }
  request_routing_rule {
    name                       = "all"
    priority                   = 10
    rule_type                  = "Basic"
    http_listener_name         = "http"
    backend_address_pool_name  = "web"
    backend_http_settings_name = "web"
  }
}
