# Types that made-up values do not get a plan for.

resource "aws_ami_copy" "main" {
  name              = "copy"
  source_ami_id     = local.ami
  source_ami_region = "us-east-1"
  plan_only         = true
}

resource "aws_ami_from_instance" "main" {
  name               = "image"
  source_instance_id = "i-0123456789abcdef0"
  plan_only          = true
}

resource "aws_bedrockagentcore_gateway_target" "main" {
  name               = "tools"
  gateway_identifier = "gateway-0123456789"
  credential_provider_configuration {
    gateway_iam_role {}
  }
  target_configuration {
    mcp {
      mcp_server {
        endpoint = "https://tools.example.com/1"
      }
    }
  }
  plan_only = true
}

resource "aws_cloudcontrolapi_resource" "main" {
  type_name     = "AWS::Logs::LogGroup"
  desired_state = jsonencode({ LogGroupName = "shop" })
  schema        = jsonencode({ typeName = "AWS::Logs::LogGroup", description = "A log group", additionalProperties = false, properties = { LogGroupName = { type = "string" } }, createOnlyProperties = ["/properties/LogGroupName"], primaryIdentifier = ["/properties/LogGroupName"] })
  plan_only     = true
}

resource "aws_ec2_capacity_block_reservation" "main" {
  capacity_block_offering_id = "cbr-1"
  instance_platform          = "Linux/UNIX"
  plan_only                  = true
  stored                     = { end_date_type = "limited", tenancy = "default", reservation_type = "capacity-block", created_date = "2030-01-01T00:00:00Z", start_date = "2030-01-01T00:00:00Z", end_date = "2030-01-02T00:00:00Z" }
}

resource "aws_lightsail_instance" "main" {
  name              = "blog"
  availability_zone = local.zone
  blueprint_id      = "debian_12"
  bundle_id         = "nano_3_0"
  plan_only         = true
}

resource "aws_quicksight_analysis" "main" {
  analysis_id = "sales"
  name        = "Sales"
  source_entity {
    source_template {
      arn = "arn:aws:quicksight:us-east-2:123456789012:template/sales"
      data_set_references {
        data_set_arn         = "arn:aws:quicksight:us-east-2:123456789012:dataset/sales"
        data_set_placeholder = "1"
      }
    }
  }
  plan_only = true
}

resource "aws_quicksight_dashboard" "main" {
  dashboard_id        = "sales"
  name                = "Sales"
  version_description = "First"
  source_entity {
    source_template {
      arn = "arn:aws:quicksight:us-east-2:123456789012:template/sales"
      data_set_references {
        data_set_arn         = "arn:aws:quicksight:us-east-2:123456789012:dataset/sales"
        data_set_placeholder = "1"
      }
    }
  }
  plan_only = true
}

resource "aws_quicksight_template" "main" {
  template_id         = "sales"
  name                = "Sales"
  version_description = "First"
  source_entity {
    source_template {
      arn = "arn:aws:quicksight:us-east-2:123456789012:template/base"
    }
  }
  plan_only = true
}

resource "aws_sagemaker_domain" "main" {
  domain_name = "lab"
  auth_mode   = "IAM"
  vpc_id      = "vpc-1"
  subnet_ids  = ["subnet-1"]
  default_user_settings {
    execution_role = "arn:aws:iam::123456789012:role/lab1"
  }
  plan_only = true
}

resource "aws_sesv2_account_suppression_attributes" "main" {
  suppressed_reasons = ["BOUNCE"]
  plan_only          = true
}

resource "aws_snapshot_create_volume_permission" "main" {
  snapshot_id = aws_ebs_snapshot.main.id
  account_id  = "210987654321"
  plan_only   = true
}

resource "aws_ebs_snapshot" "main" {
  volume_id = aws_ebs_volume.bare.id
}

resource "aws_vpc_ipam_resource_discovery" "main" {
  operating_regions {
    region_name = "us-east-2"
  }
  plan_only = true
}

resource "aws_wafv2_rule_group" "main" {
  name     = "shop"
  scope    = "REGIONAL"
  capacity = 10
  visibility_config {
    cloudwatch_metrics_enabled = false
    metric_name                = "shop"
    sampled_requests_enabled   = false
  }
  plan_only = true
}

resource "aws_wafv2_web_acl" "main" {
  name  = "shop"
  scope = "REGIONAL"
  default_action {
    allow {}
  }
  visibility_config {
    cloudwatch_metrics_enabled = false
    metric_name                = "shop"
    sampled_requests_enabled   = false
  }
  plan_only = true
}

resource "aws_wafv2_web_acl_rule" "main" {
  name        = "countries"
  priority    = 1
  web_acl_arn = "arn:aws:wafv2:us-east-2:123456789012:regional/webacl/shop/1"
  action {
    block {}
  }
  statement {
    geo_match_statement {
      country_codes = ["AQ"]
    }
  }
  visibility_config {
    cloudwatch_metrics_enabled = false
    metric_name                = "shop"
    sampled_requests_enabled   = false
  }
  plan_only = true
}
