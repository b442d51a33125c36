resource "aws_sqs_queue" "main" {
  name = "orders"
}

resource "aws_sqs_queue" "full" {
  name                        = "jobs.fifo"
  fifo_queue                  = true
  content_based_deduplication = true
  visibility_timeout_seconds  = 60
  message_retention_seconds   = 86400
  kms_master_key_id           = aws_kms_key.main.key_id
  policy                      = local.resource_policy
  tags                        = local.tags
  edits                       = [{ name = "other.fifo" }]
}

resource "aws_sqs_queue" "retried" {
  name           = "mail"
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.main.arn, maxReceiveCount = 4 })
}

resource "aws_sqs_queue_policy" "main" {
  queue_url = aws_sqs_queue.main.id
  policy    = local.resource_policy
}

resource "aws_sqs_queue_redrive_policy" "main" {
  queue_url      = aws_sqs_queue.main.id
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.retried.arn, maxReceiveCount = 4 })
  plan_only      = true
}

resource "aws_sqs_queue_redrive_allow_policy" "main" {
  queue_url            = aws_sqs_queue.main.id
  redrive_allow_policy = jsonencode({ redrivePermission = "allowAll" })
  plan_only            = true
}

resource "aws_sns_topic" "main" {
  name  = "alerts"
  edits = [{ name = "alerts.fifo", fifo_topic = true }]
}

resource "aws_sns_topic" "full" {
  name              = "orders.fifo"
  fifo_topic        = true
  display_name      = "All orders"
  kms_master_key_id = aws_kms_key.main.key_id
  policy            = local.resource_policy
  tags              = local.tags
  edits             = [{ name = "other.fifo" }]
}

resource "aws_sns_topic_policy" "main" {
  arn    = aws_sns_topic.main.arn
  policy = local.resource_policy
}

resource "aws_sns_topic_subscription" "queue" {
  topic_arn = aws_sns_topic.main.arn
  protocol  = "sqs"
  endpoint  = aws_sqs_queue.main.arn
}

resource "aws_sns_topic_subscription" "filtered" {
  topic_arn            = aws_sns_topic.main.arn
  protocol             = "sqs"
  endpoint             = aws_sqs_queue.retried.arn
  raw_message_delivery = true
  filter_policy        = jsonencode({ kind = ["order", "refund"] })
}

resource "aws_kinesis_stream" "main" {
  name        = "clicks"
  shard_count = 1
}

resource "aws_kinesis_stream" "on_demand" {
  name             = "views"
  retention_period = 48
  stream_mode_details {
    stream_mode = "ON_DEMAND"
  }
}

resource "aws_kinesis_firehose_delivery_stream" "main" {
  name        = "clicks"
  destination = "extended_s3"
  extended_s3_configuration {
    role_arn   = aws_iam_role.main.arn
    bucket_arn = aws_s3_bucket.main.arn
    prefix     = "clicks/"
  }
}

resource "aws_cloudwatch_log_group" "main" {
  name = "/app/shop"
}

resource "aws_cloudwatch_log_group" "full" {
  name_prefix       = "/app/"
  retention_in_days = 7
  kms_key_id        = aws_kms_key.main.arn
  skip_destroy      = true
  tags              = local.tags
}

resource "aws_cloudwatch_log_group" "delivery" {
  name            = "/app/delivery"
  log_group_class = "DELIVERY"
  plan_only       = true
}

resource "aws_cloudwatch_log_stream" "main" {
  name           = "main"
  log_group_name = aws_cloudwatch_log_group.main.name
}

resource "aws_cloudwatch_log_metric_filter" "main" {
  name           = "errors"
  log_group_name = aws_cloudwatch_log_group.main.name
  pattern        = "ERROR FATAL"
  metric_transformation {
    name      = "errors"
    namespace = "shop"
    value     = "1"
  }
}

resource "aws_cloudwatch_log_subscription_filter" "main" {
  name            = "all"
  log_group_name  = aws_cloudwatch_log_group.main.name
  filter_pattern  = "ERROR"
  destination_arn = aws_kinesis_stream.main.arn
  role_arn        = aws_iam_role.main.arn
}

resource "aws_cloudwatch_log_delivery_source" "main" {
  name         = "site"
  log_type     = "ACCESS_LOGS"
  resource_arn = "arn:aws:cloudfront::123456789012:distribution/E1"
  plan_only    = true
}

resource "aws_cloudwatch_log_delivery_destination" "main" {
  name = "logs"
  delivery_destination_configuration {
    destination_resource_arn = aws_s3_bucket.main.arn
  }
  plan_only = true
}

resource "aws_cloudwatch_log_delivery" "main" {
  delivery_source_name     = "site"
  delivery_destination_arn = "arn:aws:logs:us-east-2:123456789012:delivery-destination:logs"
  plan_only                = true
}

resource "aws_cloudwatch_metric_alarm" "main" {
  alarm_name          = "cpu"
  comparison_operator = "GreaterThanThreshold"
  evaluation_periods  = 2
  metric_name         = "CPUUtilization"
  namespace           = "AWS/EC2"
  period              = 60
  statistic           = "Average"
  threshold           = 80
  dimensions          = { InstanceId = "i-1" }
  alarm_actions       = [aws_sns_topic.main.arn]
  plan_only           = true
}

resource "aws_cloudwatch_metric_alarm" "maths" {
  alarm_name          = "rate"
  alarm_description   = "The error rate"
  comparison_operator = "LessThanThreshold"
  evaluation_periods  = 1
  threshold           = 5
  treat_missing_data  = "notBreaching"
  metric_query {
    id          = "m1"
    return_data = true
    metric {
      metric_name = "errors"
      namespace   = "shop"
      period      = 60
      stat        = "Sum"
    }
  }
  plan_only = true
}

resource "aws_cloudwatch_dashboard" "main" {
  dashboard_name = "shop"
  dashboard_body = jsonencode({ widgets = [{ height = 2, type = "text", properties = { markdown = "Shop" } }] })
  plan_only      = true
}

resource "aws_cloudwatch_event_bus" "main" {
  name = "shop"
}

resource "aws_cloudwatch_event_rule" "timed" {
  name                = "nightly"
  schedule_expression = "rate(5 minutes)"
}

resource "aws_cloudwatch_event_rule" "pattern" {
  name           = "orders"
  description    = "New orders"
  event_bus_name = aws_cloudwatch_event_bus.main.name
  event_pattern  = jsonencode({ source = ["shop", "till"] })
  state          = "DISABLED"
  tags           = local.tags
}

resource "aws_cloudwatch_event_rule" "old_style" {
  name          = "old"
  event_pattern = jsonencode({ source = ["shop"] })
  is_enabled    = false
}

resource "aws_cloudwatch_event_target" "main" {
  rule = aws_cloudwatch_event_rule.timed.name
  arn  = aws_sns_topic.main.arn
}

resource "aws_cloudwatch_event_target" "full" {
  rule           = aws_cloudwatch_event_rule.pattern.name
  event_bus_name = aws_cloudwatch_event_bus.main.name
  target_id      = "queue"
  arn            = aws_sqs_queue.main.arn
  input          = jsonencode({ kind = "order" })
  retry_policy {
    maximum_retry_attempts       = 3
    maximum_event_age_in_seconds = 60
  }
}

resource "aws_cloudwatch_event_connection" "main" {
  name               = "partner"
  authorization_type = "API_KEY"
  auth_parameters {
    api_key {
      key   = "x-key"
      value = "sample1"
    }
  }
}

resource "aws_cloudwatch_event_api_destination" "main" {
  name                = "partner"
  connection_arn      = aws_cloudwatch_event_connection.main.arn
  invocation_endpoint = "https://partner.example.com/1"
  http_method         = "POST"
}

resource "aws_scheduler_schedule" "main" {
  name                = "nightly"
  schedule_expression = "rate(1 day)"
  flexible_time_window {
    mode = "OFF"
  }
  target {
    arn      = aws_sqs_queue.main.arn
    role_arn = aws_iam_role.main.arn
  }
}

resource "aws_cloudtrail" "main" {
  name           = "audit"
  s3_bucket_name = aws_s3_bucket.main.id
  plan_only      = true
}
