# The batch size that AWS fills in turns on the kind of source.
resource "aws_lambda_event_source_mapping" "stream" {
  plan_only         = true
  function_name     = "arn:aws:lambda:us-east-1:123456789012:function:reader"
  event_source_arn  = "arn:aws:dynamodb:us-east-1:123456789012:table/orders/stream/2026-01-01T00:00:00.000"
  starting_position = "LATEST"
  batch_size        = 100
}

resource "aws_lambda_event_source_mapping" "queue" {
  plan_only        = true
  function_name    = "arn:aws:lambda:us-east-1:123456789012:function:reader"
  event_source_arn = "arn:aws:sqs:us-east-1:123456789012:orders"
  batch_size       = 10
}

resource "aws_lambda_event_source_mapping" "busy_queue" {
  plan_only        = true
  function_name    = "arn:aws:lambda:us-east-1:123456789012:function:reader"
  event_source_arn = "arn:aws:sqs:us-east-1:123456789012:orders"
  batch_size       = 100
}
