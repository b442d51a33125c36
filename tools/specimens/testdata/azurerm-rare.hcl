# Types that made-up values do not get a plan for.

resource "azurerm_linux_function_app" "main" {
  name                 = "jobs"
  location             = "westeurope"
  resource_group_name  = "shop"
  service_plan_id      = "${local.web}/serverFarms/shop1"
  storage_account_name = "files1"
  site_config {}
  exists = true
}

resource "azurerm_windows_function_app" "main" {
  name                 = "jobs"
  location             = "westeurope"
  resource_group_name  = "shop"
  service_plan_id      = "${local.web}/serverFarms/shop1"
  storage_account_name = "files1"
  site_config {}
  exists = true
}

resource "azurerm_linux_function_app_slot" "main" {
  name                 = "next"
  function_app_id      = "${local.web}/sites/jobs1"
  storage_account_name = "files1"
  site_config {}
}

resource "azurerm_windows_function_app_slot" "main" {
  name                 = "next"
  function_app_id      = "${local.web}/sites/jobs1"
  storage_account_name = "files1"
  site_config {}
}

resource "azurerm_linux_web_app_slot" "main" {
  name           = "next"
  app_service_id = "${local.web}/sites/shop1"
  site_config {}
}

resource "azurerm_windows_web_app_slot" "main" {
  name           = "next"
  app_service_id = "${local.web}/sites/shop1"
  site_config {}
}

resource "azurerm_cdn_profile" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  sku                 = "Standard_Microsoft"
  exists              = true
}

resource "azurerm_cdn_endpoint" "main" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  profile_name        = "shop"
  origin {
    name       = "app"
    host_name  = "app.example.com"
    http_port  = 80
    https_port = 443
  }
  exists = true
}

resource "azurerm_cdn_endpoint_custom_domain" "main" {
  name            = "www"
  host_name       = "www.example.com"
  cdn_endpoint_id = "${local.group}/providers/Microsoft.Cdn/profiles/shop/endpoints/shop1"
  exists          = true
}

resource "azurerm_frontdoor" "main" {
  name                = "shop-door"
  resource_group_name = "shop"
  backend_pool_health_probe {
    name = "probe"
  }
  backend_pool_load_balancing {
    name = "even"
  }
  frontend_endpoint {
    name      = "front"
    host_name = "shop-door.azurefd.net"
  }
  backend_pool {
    name                = "app"
    health_probe_name   = "probe"
    load_balancing_name = "even"
    backend {
      address     = "app.example.com"
      host_header = "app.example.com"
      http_port   = 80
      https_port  = 443
    }
  }
  routing_rule {
    name               = "all"
    accepted_protocols = ["Https"]
    patterns_to_match  = ["/*"]
    frontend_endpoints = ["front"]
    forwarding_configuration {
      backend_pool_name = "app"
    }
  }
  exists = true
}

resource "azurerm_frontdoor_custom_https_configuration" "main" {
  frontend_endpoint_id              = "${local.network}/frontDoors/shop/frontendEndpoints/front1"
  custom_https_provisioning_enabled = false
  exists                            = true
}

resource "azurerm_frontdoor_firewall_policy" "main" {
  name                = "shop"
  resource_group_name = "shop"
  exists              = true
}

resource "azurerm_frontdoor_rules_engine" "main" {
  name                = "shop"
  frontdoor_name      = "shop-door"
  resource_group_name = "shop"
  exists              = true
}

resource "azurerm_eventgrid_event_subscription" "main" {
  name  = "orders"
  scope = local.group
  webhook_endpoint {
    url = "https://app.example.com/1"
  }
}

resource "azurerm_managed_devops_pool" "main" {
  name                  = "builds"
  location              = "westeurope"
  resource_group_name   = "shop"
  maximum_concurrency   = 2
  dev_center_project_id = "${local.group}/providers/Microsoft.DevCenter/projects/shop1"
  azure_devops_organization {
    organization {
      parallelism = 2
      url         = "https://dev.azure.com/shop1"
    }
  }
  stateless_agent {}
  virtual_machine_scale_set_fabric {
    sku_name = "Standard_D2ads_v5"
    image {
      well_known_image_name = "ubuntu-24.04"
    }
  }
}

resource "azurerm_managed_redis_geo_replication" "main" {
  managed_redis_id         = "${local.group}/providers/Microsoft.Cache/redisEnterprise/shop1"
  linked_managed_redis_ids = ["${local.group}/providers/Microsoft.Cache/redisEnterprise/shop5"]
}

resource "azurerm_monitor_activity_log_alert" "main" {
  name                = "deletes"
  resource_group_name = "shop"
  location            = "global"
  scopes              = [local.group]
  criteria {
    category = "Administrative"
  }
}

resource "azurerm_oracle_autonomous_database_clone_from_database" "main" {
  name                             = "copy"
  location                         = "westeurope"
  resource_group_name              = "shop"
  display_name                     = "copy"
  admin_password                   = "SamplePass12345"
  auto_scaling_enabled             = false
  auto_scaling_for_storage_enabled = false
  backup_retention_period_in_days  = 7
  character_set                    = "AL32UTF8"
  national_character_set           = "AL16UTF16"
  clone_type                       = "Full"
  compute_count                    = 2
  compute_model                    = "ECPU"
  data_storage_size_in_tb          = 1
  database_version                 = "19c"
  database_workload                = "OLTP"
  license_model                    = "LicenseIncluded"
  mtls_connection_required         = true
  source_autonomous_database_id    = "${local.group}/providers/Oracle.Database/autonomousDatabases/shop1"
  allowed_ip_addresses             = ["203.0.113.1"]
  exists                           = true
}

resource "azurerm_palo_alto_next_generation_firewall_virtual_hub_strata_cloud_manager" "main" {
  name                             = "wall"
  location                         = "westeurope"
  resource_group_name              = "shop"
  strata_cloud_manager_tenant_name = "shop"
  network_profile {
    network_virtual_appliance_id = "${local.network}/networkVirtualAppliances/wall1"
    public_ip_address_ids        = ["${local.network}/publicIPAddresses/wall1"]
    virtual_hub_id               = "${local.network}/virtualHubs/hub1"
  }
  exists = true
}

resource "azurerm_palo_alto_next_generation_firewall_virtual_network_strata_cloud_manager" "main" {
  name                             = "wall"
  location                         = "westeurope"
  resource_group_name              = "shop"
  strata_cloud_manager_tenant_name = "shop"
  network_profile {
    public_ip_address_ids = ["${local.network}/publicIPAddresses/wall1"]
    vnet_configuration {
      virtual_network_id  = "${local.network}/virtualNetworks/shop1"
      trusted_subnet_id   = local.subnet
      untrusted_subnet_id = local.subnet
    }
  }
  exists = true
}

resource "azurerm_security_center_server_vulnerability_assessments_setting" "main" {
  vulnerability_assessment_provider = "MdeTvm"
}
