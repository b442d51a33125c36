provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  max_retries                 = 2
  s3_use_path_style           = true
}

resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
resource "aws_s3_bucket" "main" { bucket = "main" }
resource "aws_route53_zone" "main" { name = "example.com" }
resource "aws_iam_role" "main" { assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }] }) }

resource "aws_subnet" "a" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.200.0/24"
  availability_zone = "us-east-1a"
}

resource "aws_subnet" "b" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.201.0/24"
  availability_zone = "us-east-1b"
}

resource "aws_security_group" "main" { vpc_id = aws_vpc.main.id }
resource "aws_sns_topic" "main" { name = "main" }
resource "aws_sqs_queue" "main" { name = "main" }
resource "aws_kms_key" "main" {}
resource "aws_kms_key" "other" {}
resource "aws_route_table" "main" { vpc_id = aws_vpc.main.id }
resource "aws_cloudwatch_log_group" "main" { name = "main" }
resource "aws_launch_template" "main" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}
resource "aws_lb" "main" { subnets = [aws_subnet.a.id, aws_subnet.b.id] }
resource "aws_ecs_cluster" "main" { name = "main" }
resource "aws_ecs_task_definition" "main" {
  family                = "main"
  container_definitions = jsonencode([{ name = "app", image = "shop:1", memory = 128 }])
}
resource "aws_cloudwatch_event_rule" "main" { schedule_expression = "rate(5 minutes)" }


resource "aws_sqs_queue" "edit0" {
  name                       = "sqs-queue-0"
  visibility_timeout_seconds = 60
}

resource "aws_sqs_queue" "edit1" {
  name                       = "sqs-queue-1"
  visibility_timeout_seconds = 60
}

resource "aws_sqs_queue" "edit2" {
  name                       = "sqs-queue-2"
  visibility_timeout_seconds = 60
}

resource "aws_sqs_queue" "edit3" {
  name                       = "sqs-queue-3"
  visibility_timeout_seconds = 60
}

resource "aws_sqs_queue" "edit4" {
  name                       = "sqs-queue-4"
  visibility_timeout_seconds = 60
}

resource "aws_rds_cluster" "edit0" {
  cluster_identifier  = "rds-cluster-0"
  engine              = "aurora-postgresql"
  master_username     = "app"
  master_password     = "correct-horse"
  database_name       = "shop"
  skip_final_snapshot = true
}

resource "aws_rds_cluster" "edit1" {
  cluster_identifier  = "rds-cluster-1"
  engine              = "aurora-postgresql"
  master_username     = "app"
  master_password     = "correct-horse"
  database_name       = "shop"
  skip_final_snapshot = true
}

resource "aws_rds_cluster" "edit2" {
  cluster_identifier  = "rds-cluster-2"
  engine              = "aurora-postgresql"
  master_username     = "app"
  master_password     = "correct-horse"
  database_name       = "shop"
  skip_final_snapshot = true
}

resource "aws_db_subnet_group" "edit0" {
  name       = "db-subnet-group-0"
  subnet_ids = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_db_subnet_group" "edit1" {
  name       = "db-subnet-group-1"
  subnet_ids = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_lb" "edit0" {
  name    = "lb-0"
  subnets = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_lb" "edit1" {
  name    = "lb-1"
  subnets = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_lb" "edit2" {
  name    = "lb-2"
  subnets = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_lb" "edit3" {
  name    = "lb-3"
  subnets = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_lb_listener" "edit0" {
  load_balancer_arn = aws_lb.main.arn
  port              = 8001
  protocol          = "HTTP"
  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
    }
  }
}

resource "aws_lb_listener" "edit1" {
  load_balancer_arn = aws_lb.main.arn
  port              = 8002
  protocol          = "HTTP"
  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
    }
  }
}

resource "aws_lb_listener" "edit2" {
  load_balancer_arn = aws_lb.main.arn
  port              = 8003
  protocol          = "HTTP"
  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
    }
  }
}

resource "aws_autoscaling_group" "edit0" {
  name                = "autoscaling-group-0"
  min_size            = 0
  max_size            = 2
  vpc_zone_identifier = [aws_subnet.a.id]
  launch_template {
    id      = aws_launch_template.main.id
    version = "$Latest"
  }
}

resource "aws_autoscaling_group" "edit1" {
  name                = "autoscaling-group-1"
  min_size            = 0
  max_size            = 2
  vpc_zone_identifier = [aws_subnet.a.id]
  launch_template {
    id      = aws_launch_template.main.id
    version = "$Latest"
  }
}

resource "aws_autoscaling_group" "edit2" {
  name                = "autoscaling-group-2"
  min_size            = 0
  max_size            = 2
  vpc_zone_identifier = [aws_subnet.a.id]
  launch_template {
    id      = aws_launch_template.main.id
    version = "$Latest"
  }
}

resource "aws_autoscaling_group" "edit3" {
  name                = "autoscaling-group-3"
  min_size            = 0
  max_size            = 2
  vpc_zone_identifier = [aws_subnet.a.id]
  launch_template {
    id      = aws_launch_template.main.id
    version = "$Latest"
  }
}

resource "aws_autoscaling_group" "edit4" {
  name                = "autoscaling-group-4"
  min_size            = 0
  max_size            = 2
  vpc_zone_identifier = [aws_subnet.a.id]
  launch_template {
    id      = aws_launch_template.main.id
    version = "$Latest"
  }
}

resource "aws_ecs_cluster" "edit0" {
  name = "ecs-cluster-0"
}

resource "aws_ecs_cluster" "edit1" {
  name = "ecs-cluster-1"
}

resource "aws_ecs_service" "edit0" {
  name            = "ecs-service-0"
  cluster         = aws_ecs_cluster.main.id
  task_definition = aws_ecs_task_definition.main.arn
  desired_count   = 1
  launch_type     = "EC2"
  network_configuration {
    subnets         = [aws_subnet.a.id, aws_subnet.b.id]
    security_groups = [aws_security_group.main.id]
  }
}

resource "aws_ecs_service" "edit1" {
  name            = "ecs-service-1"
  cluster         = aws_ecs_cluster.main.id
  task_definition = aws_ecs_task_definition.main.arn
  desired_count   = 1
  launch_type     = "EC2"
  network_configuration {
    subnets         = [aws_subnet.a.id, aws_subnet.b.id]
    security_groups = [aws_security_group.main.id]
  }
}

resource "aws_ecs_service" "edit2" {
  name            = "ecs-service-2"
  cluster         = aws_ecs_cluster.main.id
  task_definition = aws_ecs_task_definition.main.arn
  desired_count   = 1
  launch_type     = "EC2"
  network_configuration {
    subnets         = [aws_subnet.a.id, aws_subnet.b.id]
    security_groups = [aws_security_group.main.id]
  }
}

resource "aws_ecs_service" "edit3" {
  name            = "ecs-service-3"
  cluster         = aws_ecs_cluster.main.id
  task_definition = aws_ecs_task_definition.main.arn
  desired_count   = 1
  launch_type     = "EC2"
  network_configuration {
    subnets         = [aws_subnet.a.id, aws_subnet.b.id]
    security_groups = [aws_security_group.main.id]
  }
}

resource "aws_eks_cluster" "edit0" {
  name     = "eks-cluster-0"
  role_arn = aws_iam_role.main.arn
  version  = "1.30"
  vpc_config {
    subnet_ids = [aws_subnet.a.id, aws_subnet.b.id]
  }
}

resource "aws_eks_cluster" "edit1" {
  name     = "eks-cluster-1"
  role_arn = aws_iam_role.main.arn
  version  = "1.30"
  vpc_config {
    subnet_ids = [aws_subnet.a.id, aws_subnet.b.id]
  }
}

resource "aws_eks_cluster" "edit2" {
  name     = "eks-cluster-2"
  role_arn = aws_iam_role.main.arn
  version  = "1.30"
  vpc_config {
    subnet_ids = [aws_subnet.a.id, aws_subnet.b.id]
  }
}

resource "aws_iam_role_policy" "edit0" {
  name   = "iam-role-policy-0"
  role   = aws_iam_role.main.id
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:GetObject", "s3:PutObject"], Resource = "*" }] })
}

resource "aws_iam_role_policy" "edit1" {
  name   = "iam-role-policy-1"
  role   = aws_iam_role.main.id
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:GetObject", "s3:PutObject"], Resource = "*" }] })
}

resource "aws_iam_role_policy" "edit2" {
  name   = "iam-role-policy-2"
  role   = aws_iam_role.main.id
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:GetObject", "s3:PutObject"], Resource = "*" }] })
}

resource "aws_iam_user" "edit0" {
  name = "iam-user-0"
}

resource "aws_iam_user" "edit1" {
  name = "iam-user-1"
}

resource "aws_iam_instance_profile" "edit0" {
  name = "iam-instance-profile-0"
  role = aws_iam_role.main.name
}

resource "aws_security_group_rule" "edit0" {
  type              = "ingress"
  security_group_id = aws_security_group.main.id
  from_port         = 101
  to_port           = 101
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}

resource "aws_security_group_rule" "edit1" {
  type              = "ingress"
  security_group_id = aws_security_group.main.id
  from_port         = 102
  to_port           = 102
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}

resource "aws_security_group_rule" "edit2" {
  type              = "ingress"
  security_group_id = aws_security_group.main.id
  from_port         = 103
  to_port           = 103
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}

resource "aws_vpc_security_group_ingress_rule" "edit0" {
  security_group_id = aws_security_group.main.id
  from_port         = 201
  to_port           = 201
  ip_protocol       = "tcp"
  cidr_ipv4         = "10.0.0.0/8"
}

resource "aws_vpc_security_group_ingress_rule" "edit1" {
  security_group_id = aws_security_group.main.id
  from_port         = 202
  to_port           = 202
  ip_protocol       = "tcp"
  cidr_ipv4         = "10.0.0.0/8"
}

resource "aws_route" "edit0" {
  route_table_id         = aws_route_table.main.id
  destination_cidr_block = "172.16.1.0/24"
  gateway_id             = aws_internet_gateway.main.id
}

resource "aws_nat_gateway" "edit0" {
  subnet_id         = aws_subnet.a.id
  connectivity_type = "private"
}

resource "aws_nat_gateway" "edit1" {
  subnet_id         = aws_subnet.a.id
  connectivity_type = "private"
}

resource "aws_vpc_endpoint" "edit0" {
  vpc_id       = aws_vpc.main.id
  service_name = "com.amazonaws.us-east-1.s3"
}

resource "aws_vpc_endpoint" "edit1" {
  vpc_id       = aws_vpc.main.id
  service_name = "com.amazonaws.us-east-1.s3"
}
resource "aws_s3_bucket" "s3-bucket-versioning-0" { bucket = "s3-bucket-versioning-0" }

resource "aws_s3_bucket_versioning" "edit0" {
  bucket = aws_s3_bucket.s3-bucket-versioning-0.id
  versioning_configuration {
    status = "Enabled"
  }
}
resource "aws_s3_bucket" "public-access-block-0" { bucket = "public-access-block-0" }

resource "aws_s3_bucket_public_access_block" "edit0" {
  bucket              = aws_s3_bucket.public-access-block-0.id
  block_public_acls   = true
  block_public_policy = true
}
resource "aws_s3_bucket" "public-access-block-1" { bucket = "public-access-block-1" }

resource "aws_s3_bucket_public_access_block" "edit1" {
  bucket              = aws_s3_bucket.public-access-block-1.id
  block_public_acls   = true
  block_public_policy = true
}
resource "aws_s3_bucket" "s3-bucket-policy-0" { bucket = "s3-bucket-policy-0" }

resource "aws_s3_bucket_policy" "edit0" {
  bucket = aws_s3_bucket.s3-bucket-policy-0.id
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::s3-bucket-policy-0/*", Principal = "*" }] })
}
resource "aws_s3_bucket" "s3-bucket-policy-1" { bucket = "s3-bucket-policy-1" }

resource "aws_s3_bucket_policy" "edit1" {
  bucket = aws_s3_bucket.s3-bucket-policy-1.id
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::s3-bucket-policy-1/*", Principal = "*" }] })
}
resource "aws_s3_bucket" "yption-configuration-0" { bucket = "yption-configuration-0" }

resource "aws_s3_bucket_server_side_encryption_configuration" "edit0" {
  bucket = aws_s3_bucket.yption-configuration-0.id
  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}
resource "aws_s3_bucket" "t-cors-configuration-0" { bucket = "t-cors-configuration-0" }

resource "aws_s3_bucket_cors_configuration" "edit0" {
  bucket = aws_s3_bucket.t-cors-configuration-0.id
  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }
}

resource "aws_cloudwatch_event_target" "edit0" {
  rule      = aws_cloudwatch_event_rule.main.name
  target_id = "udwatch-event-target-0"
  arn       = aws_sns_topic.main.arn
}

resource "aws_cloudwatch_event_target" "edit1" {
  rule      = aws_cloudwatch_event_rule.main.name
  target_id = "udwatch-event-target-1"
  arn       = aws_sns_topic.main.arn
}

resource "aws_cloudwatch_log_metric_filter" "edit0" {
  name           = "ch-log-metric-filter-0"
  log_group_name = aws_cloudwatch_log_group.main.name
  pattern        = "ERROR"
  metric_transformation {
    name      = "errors"
    namespace = "shop"
    value     = "1"
  }
}

resource "aws_sns_topic_subscription" "edit0" {
  topic_arn = aws_sns_topic.main.arn
  protocol  = "sqs"
  endpoint  = "arn:aws:sqs:us-east-1:123456789012:s-topic-subscription-0"
}

resource "aws_sns_topic_subscription" "edit1" {
  topic_arn = aws_sns_topic.main.arn
  protocol  = "sqs"
  endpoint  = "arn:aws:sqs:us-east-1:123456789012:s-topic-subscription-1"
}

resource "aws_sns_topic_subscription" "edit2" {
  topic_arn = aws_sns_topic.main.arn
  protocol  = "sqs"
  endpoint  = "arn:aws:sqs:us-east-1:123456789012:s-topic-subscription-2"
}

resource "aws_kms_alias" "edit0" {
  name          = "alias/kms-alias-0"
  target_key_id = aws_kms_key.main.key_id
}

resource "aws_kms_alias" "edit1" {
  name          = "alias/kms-alias-1"
  target_key_id = aws_kms_key.main.key_id
}

resource "aws_acm_certificate" "edit0" {
  domain_name       = "acm-certificate-0.example.com"
  validation_method = "DNS"
}

resource "aws_acm_certificate" "edit1" {
  domain_name       = "acm-certificate-1.example.com"
  validation_method = "DNS"
}

resource "aws_route53_zone" "edit0" {
  name = "route53-zone-0.org"
}

resource "aws_route53_zone" "edit1" {
  name = "route53-zone-1.org"
}

resource "aws_efs_file_system" "edit0" {
  creation_token = "efs-file-system-0"
}

resource "aws_efs_file_system" "edit1" {
  creation_token = "efs-file-system-1"
}

resource "aws_efs_file_system" "edit2" {
  creation_token = "efs-file-system-2"
}

resource "aws_kinesis_stream" "edit0" {
  name        = "kinesis-stream-0"
  shard_count = 1
}

resource "aws_kinesis_stream" "edit1" {
  name        = "kinesis-stream-1"
  shard_count = 1
}

resource "aws_cognito_user_pool" "edit0" {
  name = "cognito-user-pool-0"
}

resource "aws_cognito_user_pool" "edit1" {
  name = "cognito-user-pool-1"
}

resource "aws_apigatewayv2_api" "edit0" {
  name          = "apigatewayv2-api-0"
  protocol_type = "HTTP"
}

resource "aws_apigatewayv2_api" "edit1" {
  name          = "apigatewayv2-api-1"
  protocol_type = "HTTP"
}
resource "aws_secretsmanager_secret" "nager-secret-version-0" { name = "nager-secret-version-0" }

resource "aws_secretsmanager_secret_version" "edit0" {
  secret_id     = aws_secretsmanager_secret.nager-secret-version-0.id
  secret_string = "one"
}
resource "aws_ecr_repository" "ecr-lifecycle-policy-0" { name = "ecr-lifecycle-policy-0" }

resource "aws_ecr_lifecycle_policy" "edit0" {
  repository = aws_ecr_repository.ecr-lifecycle-policy-0.name
  policy     = jsonencode({ rules = [{ rulePriority = 1, selection = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = 10 }, action = { type = "expire" } }] })
}

resource "aws_network_acl" "edit0" {
  vpc_id = aws_vpc.main.id
}

resource "aws_elasticache_subnet_group" "edit0" {
  name       = "ticache-subnet-group-0"
  subnet_ids = [aws_subnet.a.id]
}

resource "aws_iam_group" "edit0" {
  name = "iam-group-0"
}

resource "aws_network_interface" "edit0" {
  subnet_id = aws_subnet.a.id
}

resource "aws_network_interface" "edit1" {
  subnet_id = aws_subnet.a.id
}

resource "aws_cloudwatch_event_bus" "edit0" {
  name = "cloudwatch-event-bus-0"
}
resource "aws_iam_policy" "le-policy-attachment-0" { policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:*", Resource = "*" }] }) }

resource "aws_iam_role_policy_attachment" "edit0" {
  role       = aws_iam_role.main.name
  policy_arn = aws_iam_policy.le-policy-attachment-0.arn
}

resource "aws_route53_health_check" "edit0" {
  type             = "HTTP"
  fqdn             = "route53-health-check-0.example.com"
  port             = 80
  request_interval = 30
}

resource "aws_route53_health_check" "edit1" {
  type             = "HTTP"
  fqdn             = "route53-health-check-1.example.com"
  port             = 80
  request_interval = 30
}

resource "aws_launch_configuration" "edit0" {
  name          = "launch-configuration-0"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_vpc_dhcp_options" "edit0" {
  domain_name = "a.internal"
}

resource "aws_api_gateway_rest_api" "edit0" {
  name = "api-gateway-rest-api-0"
}

resource "aws_api_gateway_rest_api" "edit1" {
  name = "api-gateway-rest-api-1"
}

resource "aws_ec2_transit_gateway" "edit0" {
  description = "hub"
}

resource "aws_rds_cluster" "edit3" {
  cluster_identifier  = "rds-cluster-3"
  engine              = "aurora-mysql"
  master_username     = "app"
  master_password     = "correct-horse"
  skip_final_snapshot = true
}

resource "aws_rds_cluster" "edit4" {
  cluster_identifier  = "rds-cluster-4"
  engine              = "aurora-mysql"
  master_username     = "app"
  master_password     = "correct-horse"
  skip_final_snapshot = true
}

resource "aws_rds_cluster" "edit5" {
  cluster_identifier  = "rds-cluster-5"
  engine              = "aurora-mysql"
  master_username     = "app"
  master_password     = "correct-horse"
  skip_final_snapshot = true
}
resource "aws_eks_cluster" "eks-node-group-0" {
  name     = "eks-node-group-0"
  role_arn = aws_iam_role.main.arn
  vpc_config { subnet_ids = [aws_subnet.a.id, aws_subnet.b.id] }
}

resource "aws_eks_node_group" "edit0" {
  cluster_name    = aws_eks_cluster.eks-node-group-0.name
  node_group_name = "eks-node-group-0"
  node_role_arn   = aws_iam_role.main.arn
  subnet_ids      = [aws_subnet.a.id, aws_subnet.b.id]
  instance_types  = ["t3.medium"]
  scaling_config {
    min_size     = 1
    max_size     = 3
    desired_size = 1
  }
}
resource "aws_eks_cluster" "eks-node-group-1" {
  name     = "eks-node-group-1"
  role_arn = aws_iam_role.main.arn
  vpc_config { subnet_ids = [aws_subnet.a.id, aws_subnet.b.id] }
}

resource "aws_eks_node_group" "edit1" {
  cluster_name    = aws_eks_cluster.eks-node-group-1.name
  node_group_name = "eks-node-group-1"
  node_role_arn   = aws_iam_role.main.arn
  subnet_ids      = [aws_subnet.a.id, aws_subnet.b.id]
  instance_types  = ["t3.medium"]
  scaling_config {
    min_size     = 1
    max_size     = 3
    desired_size = 1
  }
}
resource "aws_cognito_user_pool" "ito-user-pool-client-0" { name = "ito-user-pool-client-0" }

resource "aws_cognito_user_pool_client" "edit0" {
  name         = "ito-user-pool-client-0"
  user_pool_id = aws_cognito_user_pool.ito-user-pool-client-0.id
}

resource "aws_db_option_group" "edit0" {
  name                 = "db-option-group-0"
  engine_name          = "mysql"
  major_engine_version = "8.0"
}

resource "aws_ec2_managed_prefix_list" "edit0" {
  name           = "managed-prefix-list-0"
  address_family = "IPv4"
  max_entries    = 5
}

resource "aws_ec2_managed_prefix_list" "edit1" {
  name           = "managed-prefix-list-1"
  address_family = "IPv4"
  max_entries    = 5
}
