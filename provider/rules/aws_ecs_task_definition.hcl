may_fill = { network_mode = to == "bridge", enable_fault_injection = !to }
ignores  = { container_definitions = new.network_mode == "awsvpc" && same("awsvpc_containers", from, to) }
