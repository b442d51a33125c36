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
resource "aws_kms_key" "main" {}
resource "aws_iam_role" "other" { assume_role_policy = aws_iam_role.main.assume_role_policy }

resource "aws_instance" "edit0" {
  ami           = "ami-1812c061"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
  user_data     = "echo 1"
}

resource "aws_instance" "edit1" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
  user_data     = "echo 2"
}

resource "aws_instance" "edit2" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.b.id
  user_data     = "echo 1"
}

resource "aws_instance" "edit3" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
  user_data     = "echo 1"
  tags          = { team = "web" }
}

resource "aws_instance" "edit4" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
}

resource "aws_instance" "edit5" {
  ami                    = "ami-12c6146b"
  instance_type          = "t3.micro"
  subnet_id              = aws_subnet.a.id
  user_data              = "echo 1"
  vpc_security_group_ids = [aws_security_group.main.id]
}

resource "aws_instance" "edit6" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
  user_data     = "echo 1"
  key_name      = "deploy"
}

resource "aws_instance" "edit7" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
  user_data     = "echo 1"
  metadata_options {
    http_tokens = "required"
  }
}

resource "aws_instance" "edit8" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
  user_data     = "echo 1"
  timeouts {
    create = "20m"
  }
}

resource "aws_instance" "edit9" {
  ami               = "ami-12c6146b"
  instance_type     = "t3.micro"
  subnet_id         = aws_subnet.a.id
  user_data         = "echo 1"
  source_dest_check = false
}

resource "aws_ebs_volume" "edit0" {
  availability_zone = "us-east-1a"
  size              = 10
  type              = "gp2"
}

resource "aws_ebs_volume" "edit1" {
  availability_zone = "us-east-1a"
  size              = 20
  type              = "gp3"
}

resource "aws_ebs_volume" "edit2" {
  availability_zone = "us-east-1b"
  size              = 20
  type              = "gp2"
}

resource "aws_ebs_volume" "edit3" {
  availability_zone = "us-east-1a"
  size              = 20
}

resource "aws_security_group" "edit0" {
  name   = "security-group-0-b"
  vpc_id = aws_vpc.main.id
  ingress {
    from_port   = 80
    to_port     = 80
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_security_group" "edit1" {
  name   = "security-group-1"
  vpc_id = aws_vpc.main.id
  ingress {
    from_port   = 80
    to_port     = 80
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
    description = "web"
  }
}

resource "aws_security_group" "edit2" {
  name   = "security-group-2"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group" "edit3" {
  name   = "security-group-3"
  vpc_id = aws_vpc.main.id
  ingress {
    from_port   = 80
    to_port     = 80
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_security_group" "edit4" {
  name   = "security-group-4"
  vpc_id = aws_vpc.main.id
  ingress {
    from_port   = 80
    to_port     = 80
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
  egress {
    from_port   = 0
    to_port     = 0
    protocol    = "-1"
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_security_group" "edit5" {
  name   = "security-group-5"
  vpc_id = aws_vpc.main.id
  ingress {
    from_port   = 80
    to_port     = 80
    protocol    = "6"
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_subnet" "edit0" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.99.0/24"
  availability_zone = "us-east-1a"
}

resource "aws_subnet" "edit1" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.2.0/24"
}

resource "aws_subnet" "edit2" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.3.0/24"
  availability_zone = "us-east-1a"
  tags              = { team = "web" }
}

resource "aws_vpc" "edit0" {
  cidr_block = "10.99.0.0/16"
}

resource "aws_vpc" "edit1" {
  cidr_block         = "10.2.0.0/16"
  enable_dns_support = false
}

resource "aws_vpc" "edit2" {
  cidr_block       = "10.3.0.0/16"
  instance_tenancy = "dedicated"
}

resource "aws_dynamodb_table" "edit0" {
  name         = "dynamodb-table-0"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  attribute {
    name = "at"
    type = "N"
  }
  range_key = "at"
}

resource "aws_dynamodb_table" "edit1" {
  name         = "dynamodb-table-1"
  billing_mode = "PROVISIONED"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  read_capacity  = 5
  write_capacity = 5
}

resource "aws_dynamodb_table" "edit2" {
  name         = "dynamodb-table-2"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  ttl {
    attribute_name = "x"
    enabled        = true
  }
}

resource "aws_dynamodb_table" "edit3" {
  name         = "dynamodb-table-3"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  point_in_time_recovery {
    enabled = true
  }
}

resource "aws_dynamodb_table" "edit4" {
  name         = "dynamodb-table-4"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  attribute {
    name = "u"
    type = "S"
  }
  global_secondary_index {
    name            = "by-u"
    hash_key        = "u"
    projection_type = "ALL"
  }
}

resource "aws_dynamodb_table" "edit5" {
  name         = "dynamodb-table-5"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  deletion_protection_enabled = true
}

resource "aws_dynamodb_table" "edit6" {
  name         = "dynamodb-table-6"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  table_class = "STANDARD"
}

resource "aws_dynamodb_table" "edit7" {
  name         = "dynamodb-table-7"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  server_side_encryption {
    enabled = true
  }
}

resource "aws_iam_role" "edit0" {
  name               = "iam-role-0-b"
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
}

resource "aws_iam_role" "edit1" {
  name               = "iam-role-1"
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
  description        = "app"
}

resource "aws_iam_role" "edit2" {
  name               = "iam-role-2"
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = ["ec2.amazonaws.com", "ecs.amazonaws.com"] } }] })
}

resource "aws_iam_role" "edit3" {
  name               = "iam-role-3"
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
  path               = "/"
}

resource "aws_iam_policy" "edit0" {
  name   = "iam-policy-0"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:PutObject", "s3:GetObject"], Resource = "*" }] })
}

resource "aws_iam_policy" "edit1" {
  name   = "iam-policy-1"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:GetObject", "s3:PutObject"], Resource = "${aws_s3_bucket.main.arn}/*" }] })
}

resource "aws_iam_policy" "edit2" {
  name   = "iam-policy-2-b"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:GetObject", "s3:PutObject"], Resource = "*" }] })
}

resource "aws_s3_bucket" "edit0" {
  bucket        = "s3-bucket-0"
  force_destroy = true
}

resource "aws_s3_bucket" "edit1" {
  bucket = "s3-bucket-1"
  tags   = { team = "web" }
}

resource "aws_s3_bucket" "edit2" {
  bucket = "s3-bucket-2"
  versioning {
    enabled = true
  }
}

resource "aws_s3_object" "edit0" {
  bucket  = aws_s3_bucket.main.id
  key     = "s3-object-0-b"
  content = "1"
}

resource "aws_s3_object" "edit1" {
  bucket  = aws_s3_bucket.main.bucket
  key     = "s3-object-1"
  content = "1"
}

resource "aws_s3_object" "edit2" {
  bucket        = aws_s3_bucket.main.id
  key           = "s3-object-2"
  content       = "1"
  storage_class = "STANDARD_IA"
}

resource "aws_s3_object" "edit3" {
  bucket        = aws_s3_bucket.main.id
  key           = "s3-object-3"
  content       = "1"
  cache_control = "no-cache"
}

resource "aws_cloudwatch_log_group" "edit0" {
  name              = "cloudwatch-log-group-0-b"
  retention_in_days = 7
}

resource "aws_cloudwatch_log_group" "edit1" {
  name              = "cloudwatch-log-group-1"
  retention_in_days = 7
  kms_key_id        = aws_kms_key.main.arn
}

resource "aws_cloudwatch_log_group" "edit2" {
  name              = "cloudwatch-log-group-2"
  retention_in_days = 0
}

resource "aws_ssm_parameter" "edit0" {
  name  = "/app/ssm-parameter-0"
  type  = "SecureString"
  value = "1"
}

resource "aws_ssm_parameter" "edit1" {
  name  = "/b/ssm-parameter-1"
  type  = "String"
  value = "1"
}

resource "aws_ssm_parameter" "edit2" {
  name        = "/app/ssm-parameter-2"
  type        = "String"
  value       = "1"
  description = "x"
}

resource "aws_ssm_parameter" "edit3" {
  name  = "/app/ssm-parameter-3"
  type  = "String"
  value = "1"
  tier  = "Standard"
}

resource "aws_sns_topic" "edit0" {
  name       = "sns-topic-0.fifo"
  fifo_topic = true
}

resource "aws_sns_topic" "edit1" {
  name              = "sns-topic-1"
  kms_master_key_id = "alias/aws/sns"
}

resource "aws_ecr_repository" "edit0" {
  name = "ecr-repository-0"
  image_scanning_configuration {
    scan_on_push = true
  }
}

resource "aws_ecr_repository" "edit1" {
  name = "ecr-repository-1"
  encryption_configuration {
    encryption_type = "KMS"
  }
}

resource "aws_ecr_repository" "edit2" {
  name         = "ecr-repository-2"
  force_delete = true
}

resource "aws_ecr_repository" "edit3" {
  name = "ecr-repository-3-b"
}

resource "aws_ecs_task_definition" "edit0" {
  family                = "ecs-task-definition-0"
  container_definitions = jsonencode([{ name = "app", image = "shop:1", memory = 128, essential = true }])
}

resource "aws_ecs_task_definition" "edit1" {
  family                = "ecs-task-definition-1"
  container_definitions = jsonencode([{ name = "app", image = "shop:1", memory = 128, environment = [{ name = "A", value = "1" }] }])
}

resource "aws_ecs_task_definition" "edit2" {
  family                = "ecs-task-definition-2"
  container_definitions = jsonencode([{ name = "app", image = "shop:1", memory = 128 }])
  tags                  = { team = "web" }
}

resource "aws_ecs_task_definition" "edit3" {
  family                = "ecs-task-definition-3"
  container_definitions = jsonencode([{ name = "app", image = "shop:1", memory = 128 }])
  task_role_arn         = aws_iam_role.main.arn
}

resource "aws_ecs_task_definition" "edit4" {
  family                = "ecs-task-definition-4"
  container_definitions = jsonencode([{ name = "app", image = "shop:1", memory = 128 }])
  network_mode          = "awsvpc"
}

resource "aws_launch_template" "edit0" {
  name     = "launch-template-0-b"
  image_id = "ami-12c6146b"
}

resource "aws_launch_template" "edit1" {
  name      = "launch-template-1"
  image_id  = "ami-12c6146b"
  user_data = base64encode("echo 1")
}

resource "aws_launch_template" "edit2" {
  name     = "launch-template-2"
  image_id = "ami-12c6146b"
  block_device_mappings {
    device_name = "/dev/xvda"
    ebs {
      volume_size = 30
    }
  }
}

resource "aws_launch_template" "edit3" {
  name     = "launch-template-3"
  image_id = "ami-12c6146b"
  metadata_options {
    http_tokens = "required"
  }
}

resource "aws_launch_template" "edit4" {
  name        = "launch-template-4"
  image_id    = "ami-12c6146b"
  description = "x"
}

resource "aws_lb_target_group" "edit0" {
  name     = "lb-target-group-0"
  port     = 80
  protocol = "HTTPS"
  vpc_id   = aws_vpc.main.id
}

resource "aws_lb_target_group" "edit1" {
  name     = "lb-target-group-1"
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
  health_check {
    path = "/health"
  }
}

resource "aws_lb_target_group" "edit2" {
  name        = "lb-target-group-2"
  port        = 80
  protocol    = "HTTP"
  vpc_id      = aws_vpc.main.id
  target_type = "ip"
}

resource "aws_lb_target_group" "edit3" {
  name     = "lb-target-group-3"
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
  stickiness {
    type = "lb_cookie"
  }
}

resource "aws_lb_target_group" "edit4" {
  name       = "lb-target-group-4"
  port       = 80
  protocol   = "HTTP"
  vpc_id     = aws_vpc.main.id
  slow_start = 30
}

resource "aws_lambda_function" "edit0" {
  function_name = "lambda-function-0"
  role          = aws_iam_role.main.arn
  package_type  = "Image"
  image_uri     = "shop:1"
  timeout       = 30
}

resource "aws_lambda_function" "edit1" {
  function_name = "lambda-function-1-b"
  role          = aws_iam_role.main.arn
  package_type  = "Image"
  image_uri     = "shop:1"
}

resource "aws_lambda_function" "edit2" {
  function_name = "lambda-function-2"
  role          = aws_iam_role.other.arn
  package_type  = "Image"
  image_uri     = "shop:1"
}

resource "aws_lambda_function" "edit3" {
  function_name = "lambda-function-3"
  role          = aws_iam_role.main.arn
  package_type  = "Image"
  image_uri     = "shop:1"
  architectures = ["arm64"]
}

resource "aws_lambda_function" "edit4" {
  function_name = "lambda-function-4"
  role          = aws_iam_role.main.arn
  package_type  = "Image"
  image_uri     = "shop:1"
  publish       = true
}

resource "aws_lambda_function" "edit5" {
  function_name                  = "lambda-function-5"
  role                           = aws_iam_role.main.arn
  package_type                   = "Image"
  image_uri                      = "shop:1"
  reserved_concurrent_executions = 5
}

resource "aws_secretsmanager_secret" "edit0" {
  name = "ecretsmanager-secret-0-b"
}

resource "aws_secretsmanager_secret" "edit1" {
  name                    = "ecretsmanager-secret-1"
  recovery_window_in_days = 0
}

resource "aws_secretsmanager_secret" "edit2" {
  name       = "ecretsmanager-secret-2"
  kms_key_id = aws_kms_key.main.arn
}

resource "aws_kms_key" "edit0" {
  description = "x"
}

resource "aws_kms_key" "edit1" {
  description  = "kms-key-1"
  multi_region = true
}

resource "aws_kms_key" "edit2" {
  description = "kms-key-2"
  key_usage   = "ENCRYPT_DECRYPT"
}

resource "aws_kms_key" "edit3" {
  description = "kms-key-3"
  is_enabled  = false
}

resource "aws_cloudwatch_event_rule" "edit0" {
  name          = "loudwatch-event-rule-0"
  event_pattern = "{\"source\":[\"b\"]}"
}

resource "aws_cloudwatch_event_rule" "edit1" {
  name          = "loudwatch-event-rule-1"
  event_pattern = "{\"source\":[\"a\"]}"
  state         = "DISABLED"
}

resource "aws_cloudwatch_event_rule" "edit2" {
  name          = "loudwatch-event-rule-2"
  event_pattern = "{\"source\":[\"a\"],\"detail-type\":[\"x\"]}"
}

resource "aws_eip" "edit0" {
}

resource "aws_route_table" "edit0" {
  vpc_id = aws_vpc.main.id
  tags   = { team = "web" }
}

resource "aws_db_parameter_group" "edit0" {
  name   = "db-parameter-group-0"
  family = "postgres15"
  parameter {
    name  = "log_connections"
    value = "1"
  }
}

resource "aws_db_parameter_group" "edit1" {
  name   = "db-parameter-group-1-b"
  family = "postgres15"
}

resource "aws_route53_record" "edit0" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "route53-record-0.example.com"
  type    = "A"
  ttl     = 300
  records = ["10.0.0.1"]
}

resource "aws_route53_record" "edit1" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "xroute53-record-1.example.com"
  type    = "A"
  ttl     = 60
  records = ["10.0.0.1"]
}

resource "aws_route53_record" "edit2" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "route53-record-2.example.com"
  type    = "CNAME"
  ttl     = 60
  records = ["example.org"]
}

resource "aws_route53_record" "edit3" {
  zone_id = aws_route53_zone.main.zone_id
  name    = upper("route53-record-3.example.com")
  type    = "A"
  ttl     = 60
  records = ["10.0.0.1"]
}

resource "aws_route53_record" "edit4" {
  zone_id = aws_route53_zone.main.id
  name    = "route53-record-4.example.com"
  type    = "A"
  ttl     = 60
  records = ["10.0.0.1"]
}
