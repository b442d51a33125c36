resource "aws_dynamodb_table" "main" {
  name         = "orders"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  edits = [
    { hash_key = "pk", attribute = [{ name = "pk", type = "S" }] },
    { range_key = "at", attribute = [{ name = "id", type = "S" }, { name = "at", type = "N" }] },
    { stream_enabled = true, stream_view_type = "KEYS_ONLY" },
    { billing_mode = "PROVISIONED", read_capacity = 5, write_capacity = 5 },
    { ttl = [{ enabled = true, attribute_name = "expires" }] },
    { ttl = [{ enabled = false }] },
    { point_in_time_recovery = [{ enabled = false }] },
    { server_side_encryption = [{ enabled = false }] },
    { attribute = [{ name = "id", type = "S" }, { name = "user", type = "S" }], global_secondary_index = [{ name = "by-user", hash_key = "user", projection_type = "ALL" }] },
  ]
}

resource "aws_dynamodb_table" "full" {
  name             = "events"
  read_capacity    = 5
  write_capacity   = 5
  hash_key         = "id"
  range_key        = "at"
  stream_enabled   = true
  stream_view_type = "NEW_IMAGE"
  table_class      = "STANDARD_INFREQUENT_ACCESS"
  attribute {
    name = "id"
    type = "S"
  }
  attribute {
    name = "at"
    type = "N"
  }
  attribute {
    name = "user"
    type = "S"
  }
  global_secondary_index {
    name            = "by-user"
    hash_key        = "user"
    projection_type = "ALL"
    read_capacity   = 1
    write_capacity  = 1
  }
  local_secondary_index {
    name            = "local"
    range_key       = "user"
    projection_type = "KEYS_ONLY"
  }
  ttl {
    enabled        = true
    attribute_name = "expires"
  }
  point_in_time_recovery {
    enabled = true
  }
  server_side_encryption {
    enabled     = true
    kms_key_arn = aws_kms_key.main.arn
  }
  tags  = local.tags
  edits = [{ hash_key = "at", range_key = "id" }, { hash_key = "user" }, { range_key = "user" }]
}

resource "aws_db_subnet_group" "main" {
  name       = "shop"
  subnet_ids = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_db_subnet_group" "other" {
  name_prefix = "shop-"
  description = "For reports"
  subnet_ids  = [aws_subnet.a.id, aws_subnet.b.id]
  tags        = local.tags
}

resource "aws_db_parameter_group" "main" {
  name   = "shop"
  family = "postgres15"
  edits  = [{ parameter = [{ name = "log_connections", value = "1" }] }]
}

resource "aws_db_parameter_group" "full" {
  name_prefix = "shop-"
  family      = "mysql8.0"
  description = "Tuned for reports"
  parameter {
    name  = "max_connections"
    value = "100"
  }
  parameter {
    name         = "character_set_server"
    value        = "utf8"
    apply_method = "pending-reboot"
  }
  tags = local.tags
}

resource "aws_db_option_group" "main" {
  name                 = "shop"
  engine_name          = "mysql"
  major_engine_version = "8.0"
}

resource "aws_db_instance" "main" {
  identifier          = "shop"
  engine              = "postgres"
  engine_version      = "15.4"
  instance_class      = "db.t3.micro"
  allocated_storage   = 20
  username            = "app"
  password            = "sample-password1"
  skip_final_snapshot = true
  edits               = [{ engine_version = "15" }, { engine_version = "16.1" }, { engine_version = "14.9" }, { storage_type = "gp3" }]
  plan_only           = true
}

resource "aws_db_instance" "full" {
  identifier                  = "reports"
  engine                      = "mysql"
  engine_version              = "8.0"
  instance_class              = "db.m5.large"
  allocated_storage           = 100
  max_allocated_storage       = 200
  storage_type                = "gp3"
  storage_encrypted           = true
  kms_key_id                  = aws_kms_key.main.arn
  db_name                     = "reports"
  username                    = "app"
  manage_master_user_password = true
  multi_az                    = true
  db_subnet_group_name        = aws_db_subnet_group.main.name
  vpc_security_group_ids      = [aws_security_group.main.id]
  backup_retention_period     = 7
  backup_window               = "03:00-04:00"
  maintenance_window          = "Mon:00:00-Mon:01:00"
  deletion_protection         = true
  final_snapshot_identifier   = "last"
  tags                        = local.tags
  plan_only                   = true
}

resource "aws_rds_cluster_parameter_group" "main" {
  name   = "shop"
  family = "aurora-postgresql15"
  parameter {
    name  = "log_connections"
    value = "1"
  }
}

resource "aws_rds_cluster" "main" {
  cluster_identifier  = "shop"
  engine              = "aurora-postgresql"
  master_username     = "app"
  master_password     = "sample-password1"
  skip_final_snapshot = true
}

resource "aws_rds_cluster" "full" {
  cluster_identifier           = "reports"
  engine                       = "aurora-mysql"
  engine_version               = "8.0.mysql_aurora.3.05.2"
  database_name                = "reports"
  master_username              = "app"
  master_password              = "sample-password1"
  storage_encrypted            = true
  db_subnet_group_name         = aws_db_subnet_group.main.name
  backup_retention_period      = 7
  preferred_maintenance_window = "Mon:00:00-Mon:01:00"
  serverlessv2_scaling_configuration {
    min_capacity = 1
    max_capacity = 4
  }
  tags = local.tags
}

resource "aws_rds_cluster_instance" "main" {
  identifier         = "shop-1"
  cluster_identifier = aws_rds_cluster.main.id
  engine             = "aurora-postgresql"
  instance_class     = "db.r6g.large"
}

resource "aws_elasticache_subnet_group" "main" {
  name       = "shop"
  subnet_ids = [aws_subnet.a.id]
}

resource "aws_elasticache_parameter_group" "main" {
  name   = "shop"
  family = "redis7"
  parameter {
    name  = "timeout"
    value = "60"
  }
  plan_only = true
}

resource "aws_elasticache_cluster" "redis" {
  cluster_id      = "shop"
  engine          = "redis"
  engine_version  = "7.0"
  node_type       = "cache.t3.micro"
  num_cache_nodes = 1
  plan_only       = true
  stored          = { engine_version_actual = "7.0.7" }
  edits           = [{ engine_version = "6.2" }, { engine_version = "7.1" }]
}

resource "aws_elasticache_cluster" "memcached" {
  cluster_id      = "pages"
  engine          = "memcached"
  engine_version  = "1.6.17"
  node_type       = "cache.t3.small"
  num_cache_nodes = 2
  plan_only       = true
  stored          = { engine_version_actual = "1.6.17" }
}

resource "aws_elasticache_replication_group" "main" {
  replication_group_id       = "shop"
  description                = "For the basket"
  engine_version             = "7.0"
  node_type                  = "cache.t3.micro"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
  plan_only                  = true
  stored                     = { engine_version_actual = "7.0.7" }
  edits                      = [{ engine_version = "6.2" }, { engine_version = "7.1" }]
}

resource "aws_elasticache_user" "main" {
  user_id       = "app"
  user_name     = "app"
  engine        = "redis"
  access_string = "on ~* +get"
  passwords     = ["sample-password-0001"]
}

resource "aws_opensearch_domain" "main" {
  domain_name    = "search"
  engine_version = "OpenSearch_2.11"
  cluster_config {
    instance_type = "t3.small.search"
  }
  ebs_options {
    ebs_enabled = true
    volume_size = 10
  }
  plan_only = true
}

resource "aws_dynamodb_table" "streamed" {
  name         = "changes"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  stream_enabled   = true
  stream_view_type = "KEYS_ONLY"
}
