resource "aws_key_pair" "main" {
  key_name   = "deploy"
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl deploy"
}

resource "aws_instance" "bare" {
  ami           = local.ami
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
  edits = [
    { instance_type = "t3.large" },
    { instance_type = "m5.large" },
    { instance_type = "t3a.small" },
    { instance_type = "t4g.micro" },
    { instance_type = "c6gn.large" },
    { instance_type = "g4dn.xlarge" },
    { user_data = "echo 1", user_data_replace_on_change = true },
  ]
}

resource "aws_instance" "web" {
  ami                         = local.ami
  instance_type               = "m5.large"
  subnet_id                   = aws_subnet.b.id
  user_data                   = "echo 1"
  key_name                    = aws_key_pair.main.key_name
  vpc_security_group_ids      = [aws_security_group.main.id]
  iam_instance_profile        = aws_iam_instance_profile.main.name
  associate_public_ip_address = true
  tags                        = local.tags
  root_block_device {
    volume_size = 20
    volume_type = "gp3"
    encrypted   = true
  }
  metadata_options {
    http_tokens = "required"
  }
  edits = [{ user_data = "echo 2", user_data_replace_on_change = true }, { user_data = null, user_data_base64 = "ZWNobyAx" }]
}

resource "aws_instance" "rebuilt" {
  ami                         = local.ami
  instance_type               = "t4g.small"
  subnet_id                   = aws_subnet.a.id
  user_data                   = "echo 3"
  user_data_replace_on_change = true
  credit_specification {
    cpu_credits = "standard"
  }
  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = 10
  }
  edits = [{ instance_type = "m7g.large" }, { user_data = "echo 4", user_data_replace_on_change = false }]
}

resource "aws_instance" "encoded" {
  ami                         = local.ami
  instance_type               = "t2.micro"
  user_data_base64            = "ZWNobyAx"
  user_data_replace_on_change = true
  edits                       = [{ user_data_base64 = "ZWNobyAy" }, { user_data_base64 = "ZWNobyAy", user_data_replace_on_change = false }]
}

resource "aws_ebs_volume" "bare" {
  availability_zone = local.zone
  size              = 20
}

resource "aws_ebs_volume" "general" {
  availability_zone = local.zone
  size              = 20
  type              = "gp2"
  edits             = [{ type = "gp3" }, { type = "gp3", iops = 4000, throughput = 250 }, { type = "io1", iops = 500 }, { encrypted = true, kms_key_id = aws_kms_key.main.arn }]
}

resource "aws_ebs_volume" "fast" {
  availability_zone = local.other_zone
  size              = 100
  type              = "gp3"
  iops              = 4000
  throughput        = 250
  encrypted         = true
  kms_key_id        = aws_kms_key.main.arn
  tags              = local.tags
}

resource "aws_volume_attachment" "main" {
  device_name = "/dev/sdh"
  volume_id   = aws_ebs_volume.bare.id
  instance_id = aws_instance.bare.id
}

resource "aws_launch_template" "bare" {
  name     = "bare"
  image_id = local.ami
}

resource "aws_launch_template" "web" {
  name_prefix            = "web-"
  description            = "Web servers"
  image_id               = local.ami
  instance_type          = "t3.micro"
  user_data              = "ZWNobyAx"
  update_default_version = true
  iam_instance_profile {
    name = "web"
  }
  monitoring {
    enabled = true
  }
  metadata_options {
    http_tokens   = "required"
    http_endpoint = "enabled"
  }
  block_device_mappings {
    device_name = "/dev/xvda"
    ebs {
      volume_size = 20
      volume_type = "gp3"
      encrypted   = "true"
    }
  }
  network_interfaces {
    associate_public_ip_address = "false"
    security_groups             = [aws_security_group.main.id]
  }
  tag_specifications {
    resource_type = "instance"
    tags          = local.tags
  }
  tags = local.tags
}

resource "aws_launch_configuration" "main" {
  name_prefix   = "web-"
  image_id      = local.ami
  instance_type = "t3.micro"
  user_data     = "echo 1"
}

resource "aws_autoscaling_group" "web" {
  name                = "web"
  min_size            = 0
  max_size            = 2
  vpc_zone_identifier = [aws_subnet.a.id]
  launch_template {
    id      = aws_launch_template.web.id
    version = "$Latest"
  }
}

resource "aws_autoscaling_group" "mixed" {
  name_prefix          = "mixed-"
  min_size             = 0
  max_size             = 3
  desired_capacity     = 0
  vpc_zone_identifier  = [aws_subnet.a.id, aws_subnet.b.id]
  health_check_type    = "ELB"
  target_group_arns    = [aws_lb_target_group.web.arn]
  termination_policies = ["OldestInstance", "Default"]
  tag {
    key                 = "Name"
    value               = "web"
    propagate_at_launch = true
  }
  instance_refresh {
    strategy = "Rolling"
    preferences {
      min_healthy_percentage = 50
    }
  }
  mixed_instances_policy {
    launch_template {
      launch_template_specification {
        launch_template_id = aws_launch_template.web.id
      }
      override {
        instance_type = "t3.small"
      }
    }
  }
}

resource "aws_autoscaling_policy" "simple" {
  name                   = "up"
  autoscaling_group_name = aws_autoscaling_group.web.name
  adjustment_type        = "ChangeInCapacity"
  scaling_adjustment     = 1
  cooldown               = 300
}

resource "aws_autoscaling_policy" "tracking" {
  name                   = "cpu"
  autoscaling_group_name = aws_autoscaling_group.web.name
  policy_type            = "TargetTrackingScaling"
  target_tracking_configuration {
    target_value = 50
    predefined_metric_specification {
      predefined_metric_type = "ASGAverageCPUUtilization"
    }
  }
}

resource "aws_autoscaling_schedule" "night" {
  scheduled_action_name  = "night"
  autoscaling_group_name = aws_autoscaling_group.web.name
  min_size               = 0
  max_size               = 1
  desired_capacity       = 0
  recurrence             = "0 18 * * 1"
}

resource "aws_placement_group" "main" {
  name      = "spread"
  strategy  = "spread"
  plan_only = true
}

resource "aws_ec2_capacity_reservation" "main" {
  instance_type     = "t3.micro"
  instance_platform = "Linux/UNIX"
  availability_zone = local.zone
  instance_count    = 1
  plan_only         = true
}

resource "aws_ec2_tag" "main" {
  resource_id = aws_vpc.defaults.id
  key         = "team"
  value       = "web"
}

resource "aws_lb" "application" {
  name    = "web"
  subnets = [aws_subnet.a.id, aws_subnet.b.id]
  edits   = [{ security_groups = [aws_security_group.web.id] }]
}

resource "aws_lb" "logged" {
  name               = "logged"
  internal           = true
  load_balancer_type = "application"
  subnets            = [aws_subnet.a.id, aws_subnet.b.id]
  security_groups    = [aws_security_group.main.id]
  idle_timeout       = 120
  access_logs {
    bucket  = aws_s3_bucket.main.id
    prefix  = "lb"
    enabled = true
  }
  tags = local.tags
}

resource "aws_lb" "network" {
  name               = "tcp"
  load_balancer_type = "network"
  subnets            = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_lb" "guarded" {
  name                             = "guarded"
  load_balancer_type               = "network"
  subnets                          = [aws_subnet.a.id]
  security_groups                  = [aws_security_group.main.id]
  enable_cross_zone_load_balancing = true
}

resource "aws_lb_target_group" "web" {
  name     = "web"
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
  edits    = [{ health_check = [{ path = "/health" }] }, { health_check = [{ path = "/", interval = 10 }] }, { stickiness = [{ type = "lb_cookie" }] }, { deregistration_delay = "30" }, { deregistration_delay = "300" }]
}

resource "aws_lb_target_group" "checked" {
  name_prefix          = "app-"
  port                 = 8443
  protocol             = "HTTPS"
  target_type          = "ip"
  vpc_id               = aws_vpc.main.id
  deregistration_delay = "30"
  health_check {
    path     = "/health"
    matcher  = "200-299"
    interval = 15
    protocol = "HTTPS"
  }
  stickiness {
    type            = "lb_cookie"
    cookie_duration = 3600
  }
  tags = local.tags
}

resource "aws_lb_target_group" "tcp" {
  name     = "tcp"
  port     = 5432
  protocol = "TCP"
  vpc_id   = aws_vpc.main.id
}

resource "aws_lb_target_group" "function" {
  name        = "function"
  target_type = "lambda"
}

resource "aws_lb_target_group_attachment" "main" {
  target_group_arn = aws_lb_target_group.web.arn
  target_id        = aws_instance.bare.id
  port             = 80
}

resource "aws_lb_listener" "forward" {
  load_balancer_arn = aws_lb.application.arn
  port              = 80
  protocol          = "HTTP"
  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

resource "aws_lb_listener" "redirect" {
  load_balancer_arn = aws_lb.logged.arn
  port              = 8080
  protocol          = "HTTP"
  default_action {
    type = "redirect"
    redirect {
      port        = "443"
      protocol    = "HTTPS"
      status_code = "HTTP_301"
    }
  }
}

resource "aws_lb_listener" "secure" {
  load_balancer_arn = aws_lb.application.arn
  port              = 443
  protocol          = "HTTPS"
  ssl_policy        = "ELBSecurityPolicy-2016-08"
  certificate_arn   = aws_acm_certificate.site.arn
  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
      message_body = "Not here"
    }
  }
}

resource "aws_lb_listener_rule" "path" {
  listener_arn = aws_lb_listener.forward.arn
  priority     = 10
  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
  condition {
    path_pattern {
      values = ["/api/*"]
    }
  }
}

resource "aws_lb_listener_rule" "host" {
  listener_arn = aws_lb_listener.redirect.arn
  priority     = 20
  action {
    type = "redirect"
    redirect {
      host        = "example.com"
      status_code = "HTTP_302"
    }
  }
  condition {
    host_header {
      values = ["www.example.com"]
    }
  }
}
