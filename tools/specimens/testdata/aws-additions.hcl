resource "aws_ebs_volume" "baseline" {
  availability_zone = "us-east-2a"
  size              = 20
  type              = "gp3"
  edits             = [{ iops = 4000 }, { throughput = 250 }]
}

resource "aws_kms_key" "rotated" {
  enable_key_rotation = true
  edits               = [{ rotation_period_in_days = 180 }]
}

resource "aws_apigatewayv2_api" "sockets" {
  name                       = "chat"
  protocol_type              = "WEBSOCKET"
  route_selection_expression = "$request.body.action"
}

resource "aws_apigatewayv2_domain_name" "main" {
  domain_name = "api.example.com"
  domain_name_configuration {
    certificate_arn = "arn:aws:acm:us-east-2:123456789012:certificate/11111111-1111-1111-1111-111111111111"
    endpoint_type   = "REGIONAL"
    security_policy = "TLS_1_2"
  }
  plan_only = true
}

resource "aws_apigatewayv2_api_mapping" "main" {
  api_id      = aws_apigatewayv2_api.sockets.id
  domain_name = "api.example.com"
  stage       = "prod"
  plan_only   = true
}

resource "aws_apigatewayv2_deployment" "main" {
  api_id    = aws_apigatewayv2_api.sockets.id
  triggers  = { routes = "1" }
  plan_only = true
}

resource "aws_apigatewayv2_integration_response" "main" {
  api_id                   = aws_apigatewayv2_api.sockets.id
  integration_id           = "abc123"
  integration_response_key = "/200/"
  plan_only                = true
}

resource "aws_apigatewayv2_route_response" "main" {
  api_id             = aws_apigatewayv2_api.sockets.id
  route_id           = "abc123"
  route_response_key = "$default"
  plan_only          = true
}

resource "aws_apigatewayv2_vpc_link" "main" {
  name               = "shop"
  security_group_ids = [aws_security_group.main.id]
  subnet_ids         = [aws_subnet.a.id]
}

resource "aws_appautoscaling_scheduled_action" "main" {
  name               = "night"
  service_namespace  = "ecs"
  resource_id        = "service/shop/web"
  scalable_dimension = "ecs:service:DesiredCount"
  schedule           = "cron(0 22 * * ? *)"
  scalable_target_action {
    min_capacity = 1
    max_capacity = 2
  }
  plan_only = true
}

resource "aws_autoscaling_traffic_source_attachment" "main" {
  autoscaling_group_name = "web"
  traffic_source {
    identifier = "arn:aws:elasticloadbalancing:us-east-2:123456789012:targetgroup/web/1111111111111111"
    type       = "elbv2"
  }
  plan_only = true
}

resource "aws_cloudfront_cache_policy" "main" {
  name    = "assets"
  min_ttl = 1
  parameters_in_cache_key_and_forwarded_to_origin {
    cookies_config {
      cookie_behavior = "none"
    }
    headers_config {
      header_behavior = "none"
    }
    query_strings_config {
      query_string_behavior = "none"
    }
  }
  plan_only = true
}

resource "aws_cloudfront_connection_function" "main" {
  name                     = "admit"
  connection_function_code = "function connectionHandler(c) { c.allow() }"
  connection_function_config {
    comment = "Admits clients"
    runtime = "cloudfront-js-2.0"
  }
  plan_only = true
}

resource "aws_cloudfront_monitoring_subscription" "main" {
  distribution_id = "E1111111111111"
  monitoring_subscription {
    realtime_metrics_subscription_config {
      realtime_metrics_subscription_status = "Enabled"
    }
  }
  plan_only = true
}
