fills = {
  protocol_version                  = new.protocol == "HTTP" || new.protocol == "HTTPS" ? "HTTP1" : unknown
  load_balancing_algorithm_type     = new.protocol == "HTTP" || new.protocol == "HTTPS" ? "round_robin" : unknown
  load_balancing_cross_zone_enabled = new.target_type == "lambda" ? unknown : "use_load_balancer_configuration"
  ip_address_type                   = new.target_type == "lambda" ? unknown : "ipv4"
  health_check = new.protocol != "HTTP" ? unknown : [{
    enabled           = true, path = "/", port = "traffic-port", protocol = "HTTP", interval = 30, timeout = 5, matcher = "200",
    healthy_threshold = 5, unhealthy_threshold = 2
  }]
  stickiness  = new.protocol == "HTTP" || new.protocol == "HTTPS" ? [{ enabled = false, type = "lb_cookie", cookie_duration = unknown }] : unknown
  name_prefix = written.name && !generated(new.name) ? "" : unknown
}
ignores = {
  port                         = new.target_type == "lambda"
  protocol                     = new.target_type == "lambda"
  vpc_id                       = new.target_type == "lambda"
  protocol_version             = new.target_type == "lambda" || !contains(["HTTP", "HTTPS"], upper(new.protocol))
  "health_check.port"          = new.target_type == "lambda"
  "health_check.protocol"      = new.target_type == "lambda"
  "stickiness.cookie_duration" = contains(["TCP", "UDP", "TCP_UDP", "TLS", "GENEVE"], new.protocol)
}
