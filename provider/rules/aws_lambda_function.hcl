# moto does, and whether AWS does is not known.
drifts = { image_config = new.package_type == "Image" }
fills = {
  architectures     = ["x86_64"]
  ephemeral_storage = [{ size = 512 }]
  tracing_config    = [{ mode = "PassThrough" }]
}
may_fill = { logging_config = try(to[0].log_format != "JSON", true) }
