ignores = { from_port = same("ip_protocol", new.protocol, "-1"), to_port = same("ip_protocol", new.protocol, "-1") }
