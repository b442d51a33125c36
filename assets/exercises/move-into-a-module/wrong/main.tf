module "settings" {
  source  = "./settings"
  workers = 4
}

moved {
  from = local_file.settings
  to   = module.settings.local_file.settings
}
