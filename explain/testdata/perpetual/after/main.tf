provider "aws" {
  region            = "us-east-1"
  s3_use_path_style = true
}

locals {
  trust = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
  allow = { for verb in ["Get", "Put"] : verb => jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:${verb}Object", Resource = "*" }] }) }
}

resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_subnet" "a" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.1.0/24"
  availability_zone = "us-east-1a"
}
resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }

resource "aws_security_group" "mixed" {
  name   = "mixed"
  vpc_id = aws_vpc.main.id
  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
}
resource "aws_vpc_security_group_ingress_rule" "ssh" {
  security_group_id = aws_security_group.mixed.id
  from_port         = 22
  to_port           = 22
  ip_protocol       = "tcp"
  cidr_ipv4         = "10.1.0.0/16"
}

resource "aws_instance" "group_ids" {
  ami             = "ami-12c6146b"
  instance_type   = "t3.micro"
  subnet_id       = aws_subnet.a.id
  security_groups = [aws_security_group.mixed.id]
}

resource "aws_instance" "volume_tags" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
  volume_tags   = { Name = "root" }
}
resource "aws_ebs_volume" "data" {
  availability_zone = "us-east-1a"
  size              = 1
  tags              = { Kind = "data" }
}
resource "aws_volume_attachment" "data" {
  device_name = "/dev/sdh"
  instance_id = aws_instance.volume_tags.id
  volume_id   = aws_ebs_volume.data.id
}

resource "aws_route_table" "mixed" {
  vpc_id = aws_vpc.main.id
  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.main.id
  }
}
resource "aws_route" "office" {
  route_table_id         = aws_route_table.mixed.id
  destination_cidr_block = "192.0.2.0/24"
  gateway_id             = aws_internet_gateway.main.id
}

resource "aws_network_acl" "mixed" {
  vpc_id = aws_vpc.main.id
  ingress {
    rule_no    = 100
    action     = "allow"
    protocol   = "tcp"
    from_port  = 443
    to_port    = 443
    cidr_block = "10.0.0.0/8"
  }
}
resource "aws_network_acl_rule" "ssh" {
  network_acl_id = aws_network_acl.mixed.id
  rule_number    = 200
  rule_action    = "allow"
  protocol       = "tcp"
  from_port      = 22
  to_port        = 22
  cidr_block     = "10.1.0.0/16"
}

resource "aws_vpc" "tagged" {
  cidr_block = "10.2.0.0/16"
  tags       = { Name = "tagged" }
}
resource "aws_ec2_tag" "team" {
  resource_id = aws_vpc.tagged.id
  key         = "Team"
  value       = "net"
}

resource "aws_iam_policy" "p" {
  for_each = toset(["listed", "attached", "shared"])
  name     = each.key
  policy   = local.allow.Get
}
resource "aws_iam_role" "managed" {
  name                = "managed"
  assume_role_policy  = local.trust
  managed_policy_arns = [aws_iam_policy.p["listed"].arn]
}
resource "aws_iam_role_policy_attachment" "attached" {
  role       = aws_iam_role.managed.name
  policy_arn = aws_iam_policy.p["attached"].arn
}
resource "aws_iam_role" "inline" {
  name               = "inline"
  assume_role_policy = local.trust
  inline_policy {
    name   = "get"
    policy = local.allow.Get
  }
}
resource "aws_iam_role_policy" "put" {
  role   = aws_iam_role.inline.name
  name   = "put"
  policy = local.allow.Put
}

resource "aws_iam_role" "plain" {
  count              = 2
  name               = "plain-${count.index}"
  assume_role_policy = local.trust
}
resource "aws_iam_policy_attachment" "first" {
  name       = "first"
  policy_arn = aws_iam_policy.p["shared"].arn
  roles      = [aws_iam_role.plain[0].name]
}
resource "aws_iam_policy_attachment" "second" {
  name       = "second"
  policy_arn = aws_iam_policy.p["shared"].arn
  roles      = [aws_iam_role.plain[1].name]
  depends_on = [aws_iam_policy_attachment.first]
}
resource "aws_iam_role_policy" "first" {
  role   = aws_iam_role.plain[0].name
  name   = "same"
  policy = local.allow.Get
}
resource "aws_iam_role_policy" "second" {
  role       = aws_iam_role.plain[0].name
  name       = "same"
  policy     = local.allow.Put
  depends_on = [aws_iam_role_policy.first]
}

resource "aws_iam_group" "team" { name = "team" }
resource "aws_iam_user" "u" {
  count = 2
  name  = "user-${count.index}"
}
resource "aws_iam_group_membership" "first" {
  name  = "first"
  group = aws_iam_group.team.name
  users = [aws_iam_user.u[0].name]
}
resource "aws_iam_user_group_membership" "second" {
  user       = aws_iam_user.u[1].name
  groups     = [aws_iam_group.team.name]
  depends_on = [aws_iam_group_membership.first]
}

# The mock cannot list a bucket's tags, which aws_s3_bucket needs.
resource "terraform_data" "bucket" {
  input = "planwalk-shared"
  provisioner "local-exec" { command = "curl -sf -X PUT $AWS_ENDPOINT_URL/planwalk-shared" }
}
resource "aws_s3_bucket_policy" "first" {
  bucket = terraform_data.bucket.output
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Principal = { Service = "logs.amazonaws.com" }, Action = "s3:PutObject", Resource = "arn:aws:s3:::planwalk-shared/logs/*" }] })
}
resource "aws_s3_bucket_policy" "second" {
  bucket     = terraform_data.bucket.output
  policy     = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Principal = { Service = "cloudtrail.amazonaws.com" }, Action = "s3:PutObject", Resource = "arn:aws:s3:::planwalk-shared/trail/*" }] })
  depends_on = [aws_s3_bucket_policy.first]
}
resource "aws_sns_topic" "t" { name = "uploads" }
resource "aws_s3_bucket_notification" "first" {
  bucket = terraform_data.bucket.output
  topic {
    id            = "csv"
    topic_arn     = aws_sns_topic.t.arn
    events        = ["s3:ObjectCreated:*"]
    filter_suffix = ".csv"
  }
}
resource "aws_s3_bucket_notification" "second" {
  bucket = terraform_data.bucket.output
  topic {
    id            = "txt"
    topic_arn     = aws_sns_topic.t.arn
    events        = ["s3:ObjectCreated:*"]
    filter_suffix = ".txt"
  }
  depends_on = [aws_s3_bucket_notification.first]
}

resource "aws_sns_topic" "policy" {
  name   = "policy"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Principal = { Service = "s3.amazonaws.com" }, Action = "sns:Publish", Resource = "*" }] })
}
resource "aws_sns_topic_policy" "events" {
  arn    = aws_sns_topic.policy.arn
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Principal = { Service = "events.amazonaws.com" }, Action = "sns:Publish", Resource = "*" }] })
}

resource "aws_kms_key" "k" {}
resource "aws_kms_alias" "k" {
  name          = "alias/disks"
  target_key_id = aws_kms_key.k.id
}
resource "aws_ebs_volume" "alias" {
  availability_zone = "us-east-1a"
  size              = 1
  encrypted         = true
  kms_key_id        = aws_kms_alias.k.arn
}
