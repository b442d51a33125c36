ignores = {
  "root_block_device.iops"       = to == 0 && !contains(["io1", "io2", "gp3"], new.root_block_device[0].volume_type)
  "root_block_device.throughput" = to == 0 && new.root_block_device[0].volume_type != "gp3"
}
# With none written, it gets the default group of its VPC.
may_fill = { vpc_security_group_ids = written.launch_template || written.security_groups || length(to) == 0 || length([for id in to : id if can(regex("^sg-|default", id))]) > 0 }
replaces = {
  user_data        = new.user_data_replace_on_change && (from != "" || to != "")
  user_data_base64 = new.user_data_replace_on_change && to != ""
  # The provider asks EC2 whether the two types share an architecture. A name tells: a1, and a g after the generation, are Arm.
  instance_type = (
    can(regex("^[a-z]{1,3}[0-9]+[a-z]*(?:-flex)?\\.\\w+ [a-z]{1,3}[0-9]+[a-z]*(?:-flex)?\\.\\w+$", "${from} ${to}")) && !can(regex("mac", "${from} ${to}"))
    ? can(regex("^(?:a1|[a-z]+[0-9]+g)", from)) != can(regex("^(?:a1|[a-z]+[0-9]+g)", to))
    : unknown
  )
}
fills = {
  instance_initiated_shutdown_behavior = written.launch_template ? unknown : "stop"
  monitoring                           = written.launch_template ? unknown : false
  disable_api_termination              = written.launch_template ? unknown : false
  disable_api_stop                     = written.launch_template ? unknown : false
  key_name                             = written.launch_template ? unknown : ""
  iam_instance_profile                 = written.launch_template ? unknown : ""
  instance_market_options              = written.launch_template ? unknown : []
  ebs_optimized                        = written.launch_template ? unknown : false
  hibernation                          = written.launch_template ? unknown : false
  placement_group                      = written.launch_template || written.placement_group_id ? unknown : ""
}
