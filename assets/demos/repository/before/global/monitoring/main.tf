terraform {
  backend "s3" {
    bucket = "shop-state"
    key    = "monitoring.tfstate"
    region = "eu-west-1"
  }
}

data "terraform_remote_state" "app" {
  backend = "s3"
  config = {
    bucket = "shop-state"
    key    = "prod/app.tfstate"
    region = "eu-west-1"
  }
}

resource "aws_cloudwatch_metric_alarm" "down" {
  count               = length(data.terraform_remote_state.app.outputs.node_ids)
  alarm_name          = "shop-${count.index}-down"
  namespace           = "AWS/EC2"
  metric_name         = "StatusCheckFailed"
  statistic           = "Maximum"
  comparison_operator = "GreaterThanThreshold"
  threshold           = 0
  period              = 60
  evaluation_periods  = 2
  dimensions          = { InstanceId = data.terraform_remote_state.app.outputs.node_ids[count.index] }
}
