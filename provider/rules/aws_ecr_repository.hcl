fills = {
  encryption_configuration     = [{ encryption_type = "AES256", kms_key = "" }]
  image_scanning_configuration = [{ scan_on_push = false }]
}
