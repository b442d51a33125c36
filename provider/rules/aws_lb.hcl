may_fill = { security_groups = length(to) == 0 || length([for id in to : id if can(regex("^sg-|default", id))]) > 0 }
ignores = {
  drop_invalid_header_fields                  = new.load_balancer_type != "application"
  enable_http2                                = new.load_balancer_type != "application"
  idle_timeout                                = new.load_balancer_type != "application"
  client_keep_alive                           = new.load_balancer_type != "application"
  desync_mitigation_mode                      = new.load_balancer_type != "application"
  enable_tls_version_and_cipher_suite_headers = new.load_balancer_type != "application"
  enable_waf_fail_open                        = new.load_balancer_type != "application"
  enable_xff_client_port                      = new.load_balancer_type != "application"
  preserve_host_header                        = new.load_balancer_type != "application"
  xff_header_processing_mode                  = new.load_balancer_type != "application"
  dns_record_client_routing_policy            = new.load_balancer_type != "network"
  enable_cross_zone_load_balancing            = new.load_balancer_type == "application"
}
replaces = {
  security_groups = new.load_balancer_type == "network" && (length(from) == 0) != (length(to) == 0)
  subnets         = new.load_balancer_type == "application" ? false : unknown
}
fills = { internal = false, ip_address_type = "ipv4" }
