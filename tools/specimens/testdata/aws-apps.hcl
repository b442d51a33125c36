locals {
  containers = [{ name = "app", image = "shop:1", memory = 128 }]
  container = {
    name             = "web",
    image            = "shop:1",
    portMappings     = [{ containerPort = 80 }],
    environment      = [{ name = "B", value = "2" }, { name = "A", value = "1" }],
    command          = ["serve", "--fast"],
    healthCheck      = { command = ["CMD", "true"] },
    logConfiguration = { logDriver = "awslogs", options = { awslogs-group = "shop" } },
  }
}

resource "aws_lambda_function" "zip" {
  function_name = "worker"
  role          = aws_iam_role.main.arn
  runtime       = "python3.12"
  handler       = "main.handle"
  filename      = "code.zip"
  edits         = [{ architectures = ["arm64"] }, { environment = [{ variables = { A = "1" } }] }, { environment = [{ variables = {} }] }, { tracing_config = [{ mode = "Active" }] }, { ephemeral_storage = [{ size = 1024 }] }]
}

resource "aws_lambda_function" "image" {
  function_name = "boxed"
  role          = aws_iam_role.main.arn
  package_type  = "Image"
  image_uri     = "shop:1"
  edits         = [{ image_config = [{ command = ["serve"] }] }]
}

resource "aws_lambda_function" "full" {
  function_name    = "api"
  description      = "Serves the API"
  role             = aws_iam_role.named.arn
  runtime          = "nodejs20.x"
  handler          = "index.handle"
  filename         = "code.zip"
  source_code_hash = "YWJj1"
  memory_size      = 512
  timeout          = 30
  publish          = true
  architectures    = ["arm64"]
  environment {
    variables = { STAGE = "prod" }
  }
  tracing_config {
    mode = "Active"
  }
  vpc_config {
    subnet_ids         = [aws_subnet.a.id]
    security_group_ids = [aws_security_group.main.id]
  }
  dead_letter_config {
    target_arn = aws_sns_topic.main.arn
  }
  tags = local.tags
}

resource "aws_lambda_permission" "main" {
  statement_id  = "events"
  action        = "lambda:InvokeFunction"
  function_name = aws_lambda_function.zip.function_name
  principal     = "events.amazonaws.com"
  source_arn    = aws_cloudwatch_event_rule.timed.arn
}

resource "aws_lambda_alias" "main" {
  name             = "live"
  function_name    = aws_lambda_function.full.function_name
  function_version = "1"
}

resource "aws_lambda_function_url" "main" {
  function_name      = aws_lambda_function.zip.function_name
  authorization_type = "AWS_IAM"
}

resource "aws_lambda_function_event_invoke_config" "main" {
  function_name          = aws_lambda_function.zip.function_name
  maximum_retry_attempts = 1
}

resource "aws_lambda_event_source_mapping" "main" {
  function_name    = aws_lambda_function.zip.arn
  event_source_arn = aws_sqs_queue.main.arn
  batch_size       = 5
}

resource "aws_lambda_layer_version" "main" {
  layer_name          = "libraries"
  filename            = "code.zip"
  compatible_runtimes = ["python3.12"]
}

resource "aws_ecs_cluster" "main" {
  name = "shop"
}

resource "aws_ecs_cluster" "full" {
  name = "watched"
  setting {
    name  = "containerInsights"
    value = "enabled"
  }
  tags = local.tags
}

resource "aws_ecs_cluster_capacity_providers" "main" {
  cluster_name       = aws_ecs_cluster.full.name
  capacity_providers = ["FARGATE"]
  plan_only          = true
}

resource "aws_ecs_task_definition" "main" {
  family                = "shop"
  container_definitions = jsonencode(local.containers)
  edits = [
    { container_definitions = jsonencode([merge(local.containers[0], { memory = 256 })]) },
    { container_definitions = jsonencode([merge(local.containers[0], { cpu = 256 })]) },
    { container_definitions = jsonencode([merge(local.containers[0], { essential = false })]) },
    { container_definitions = jsonencode([merge(local.containers[0], { privileged = false })]) },
    { container_definitions = jsonencode([merge(local.containers[0], { colour = "blue" })]) },
    { container_definitions = jsonencode([merge(local.containers[0], { environment = [{ name = "A", value = "1" }] })]) },
    { container_definitions = jsonencode([merge(local.containers[0], { portMappings = [{ containerPort = 80 }] })]) },
    { container_definitions = jsonencode([local.containers[0], { name = "proxy", image = "proxy:1", memory = 64 }]) },
    { network_mode = "bridge" },
  ]
}

resource "aws_ecs_task_definition" "fargate" {
  family                   = "web"
  requires_compatibilities = ["FARGATE"]
  network_mode             = "awsvpc"
  cpu                      = "256"
  memory                   = "512"
  execution_role_arn       = aws_iam_role.main.arn
  container_definitions    = jsonencode([local.container])
  volume {
    name = "data"
  }
  tags = local.tags
  edits = [
    { container_definitions = jsonencode([merge(local.container, { portMappings = [{ containerPort = 80, hostPort = 80, protocol = "tcp" }] })]) },
    { container_definitions = jsonencode([merge(local.container, { environment = [{ name = "A", value = "1" }, { name = "B", value = "2" }] })]) },
    { container_definitions = jsonencode([merge(local.container, { healthCheck = { command = ["CMD", "true"], interval = 30, retries = 3, timeout = 5 } })]) },
    { container_definitions = jsonencode([merge(local.container, { portMappings = [{ containerPort = 81 }] })]) },
  ]
}

resource "aws_ecs_task_definition" "bridged" {
  family                = "proxy"
  network_mode          = "bridge"
  container_definitions = jsonencode([merge(local.container, { memory = 64 }), local.containers[0]])
  edits = [
    { container_definitions = jsonencode([local.containers[0], merge(local.container, { memory = 64 })]) },
    { container_definitions = jsonencode([merge(local.container, { memory = 64, portMappings = [{ containerPort = 80, hostPort = 80 }] }), local.containers[0]]) },
  ]
}

resource "aws_ecs_service" "main" {
  name            = "shop"
  cluster         = aws_ecs_cluster.main.id
  task_definition = aws_ecs_task_definition.main.arn
  desired_count   = 1
  plan_only       = true
}

resource "aws_ecs_service" "fargate" {
  name            = "web"
  cluster         = aws_ecs_cluster.main.id
  task_definition = aws_ecs_task_definition.fargate.arn
  desired_count   = 2
  launch_type     = "FARGATE"
  network_configuration {
    subnets         = [aws_subnet.a.id]
    security_groups = [aws_security_group.main.id]
  }
  load_balancer {
    target_group_arn = aws_lb_target_group.checked.arn
    container_name   = "web"
    container_port   = 80
  }
  deployment_circuit_breaker {
    enable   = true
    rollback = true
  }
  tags = local.tags
}

resource "aws_ecs_task_set" "main" {
  service         = "shop"
  cluster         = "shop"
  task_definition = aws_ecs_task_definition.main.arn
  plan_only       = true
}

resource "aws_service_discovery_http_namespace" "main" {
  name = "shop"
}

resource "aws_appautoscaling_target" "main" {
  service_namespace  = "ecs"
  resource_id        = "service/shop/${aws_ecs_service.main.name}"
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 1
  max_capacity       = 4
  plan_only          = true
}

resource "aws_appautoscaling_policy" "main" {
  name               = "cpu"
  policy_type        = "TargetTrackingScaling"
  service_namespace  = "ecs"
  resource_id        = aws_appautoscaling_target.main.resource_id
  scalable_dimension = "ecs:service:DesiredCount"
  target_tracking_scaling_policy_configuration {
    target_value = 60
    predefined_metric_specification {
      predefined_metric_type = "ECSServiceAverageCPUUtilization"
    }
  }
}

resource "aws_eks_cluster" "main" {
  name     = "shop"
  role_arn = aws_iam_role.main.arn
  version  = "1.30"
  vpc_config {
    subnet_ids = [aws_subnet.a.id, aws_subnet.b.id]
  }
}

resource "aws_eks_cluster" "full" {
  name                      = "locked"
  role_arn                  = aws_iam_role.named.arn
  version                   = "1.31"
  enabled_cluster_log_types = ["api"]
  vpc_config {
    subnet_ids              = [aws_subnet.a.id, aws_subnet.b.id]
    endpoint_private_access = true
    public_access_cidrs     = ["203.0.113.0/24"]
  }
  encryption_config {
    resources = ["secrets"]
    provider {
      key_arn = aws_kms_key.main.arn
    }
  }
  access_config {
    authentication_mode = "API"
  }
  tags = local.tags
}

resource "aws_eks_node_group" "main" {
  cluster_name    = aws_eks_cluster.main.name
  node_group_name = "workers"
  node_role_arn   = aws_iam_role.main.arn
  subnet_ids      = [aws_subnet.a.id]
  instance_types  = ["t3.medium"]
  labels          = { pool = "web" }
  scaling_config {
    min_size     = 1
    max_size     = 3
    desired_size = 2
  }
}

resource "aws_eks_fargate_profile" "main" {
  cluster_name           = aws_eks_cluster.main.name
  fargate_profile_name   = "jobs"
  pod_execution_role_arn = aws_iam_role.main.arn
  selector {
    namespace = "jobs"
  }
}

resource "aws_eks_addon" "main" {
  cluster_name         = "shop"
  addon_name           = "coredns"
  addon_version        = "v1.11.1-eksbuild.4"
  configuration_values = jsonencode({ replicaCount = 2 })
  plan_only            = true
}

resource "aws_eks_access_entry" "main" {
  cluster_name  = "shop"
  principal_arn = aws_iam_role.main.arn
  plan_only     = true
}

resource "aws_sfn_state_machine" "main" {
  name       = "orders"
  role_arn   = aws_iam_role.main.arn
  definition = jsonencode({ Comment = "Orders", StartAt = "Done", States = { Done = { Type = "Succeed" } } })
  plan_only  = true
}

resource "aws_apigatewayv2_api" "main" {
  name          = "shop"
  protocol_type = "HTTP"
}

resource "aws_apigatewayv2_api" "open" {
  name          = "open"
  protocol_type = "HTTP"
  description   = "For any site"
  cors_configuration {
    allow_origins = ["*"]
    allow_methods = ["GET"]
  }
}

resource "aws_apigatewayv2_stage" "main" {
  api_id      = aws_apigatewayv2_api.main.id
  name        = "prod"
  auto_deploy = true
}

resource "aws_apigatewayv2_integration" "main" {
  api_id                 = aws_apigatewayv2_api.main.id
  integration_type       = "AWS_PROXY"
  integration_uri        = aws_lambda_function.zip.invoke_arn
  payload_format_version = "2.0"
}

resource "aws_apigatewayv2_route" "main" {
  api_id    = aws_apigatewayv2_api.main.id
  route_key = "GET /orders"
  target    = "integrations/${aws_apigatewayv2_integration.main.id}"
}

resource "aws_apigatewayv2_authorizer" "main" {
  api_id           = aws_apigatewayv2_api.main.id
  name             = "users"
  authorizer_type  = "JWT"
  identity_sources = ["$request.header.Authorization"]
  jwt_configuration {
    audience = ["web"]
    issuer   = "https://login.example.com"
  }
}

resource "aws_api_gateway_rest_api" "main" {
  name = "shop"
}

resource "aws_lambda_function" "configured" {
  function_name = "configured"
  role          = aws_iam_role.main.arn
  package_type  = "Image"
  image_uri     = "shop:2"
  image_config {
    command           = ["serve"]
    working_directory = "/app"
  }
}
