resource "aws_route53_zone" "main" {
  name = "example.com"
}

resource "aws_route53_zone" "private" {
  name          = "shop.internal."
  comment       = "Inside only"
  force_destroy = true
  vpc {
    vpc_id = aws_vpc.main.id
  }
  tags = local.tags
}

resource "aws_route53_zone_association" "main" {
  zone_id   = aws_route53_zone.private.zone_id
  vpc_id    = aws_vpc.full.id
  plan_only = true
}

resource "aws_route53_record" "address" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "www.example.com"
  type    = "A"
  ttl     = 60
  records = ["10.0.0.1", "10.0.0.2"]
  edits   = [{ name = "www" }, { name = "app.example.com" }, { type = "CNAME", records = ["example.org"] }]
}

resource "aws_route53_record" "short" {
  zone_id        = aws_route53_zone.main.zone_id
  name           = "mail"
  type           = "CNAME"
  ttl            = 300
  records        = ["mail.example.org"]
  set_identifier = "blue"
  weighted_routing_policy {
    weight = 10
  }
  edits = [{ name = "mail.example.com" }]
}

resource "aws_route53_record" "alias" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "Shop.example.com."
  type    = "A"
  alias {
    name                   = "web-1.us-east-2.elb.amazonaws.com"
    zone_id                = "Z3AADJGX6KTTL2"
    evaluate_target_health = true
  }
}

resource "aws_route53_health_check" "main" {
  type              = "HTTPS"
  fqdn              = "example.com"
  port              = 443
  resource_path     = "/health"
  failure_threshold = 3
  request_interval  = 30
}

resource "aws_cloudfront_origin_access_control" "main" {
  name                              = "site"
  origin_access_control_origin_type = "s3"
  signing_behavior                  = "always"
  signing_protocol                  = "sigv4"
}

resource "aws_cloudfront_function" "main" {
  name      = "rewrite"
  runtime   = "cloudfront-js-2.0"
  code      = "function handler(event) { return event.request }"
  plan_only = true
}

resource "aws_cloudfront_distribution" "main" {
  enabled             = true
  wait_for_deployment = false
  default_root_object = "index.html"
  origin {
    origin_id   = "app"
    domain_name = "app.example.com"
    custom_origin_config {
      http_port              = 80
      https_port             = 443
      origin_protocol_policy = "https-only"
      origin_ssl_protocols   = ["TLSv1.2"]
    }
  }
  default_cache_behavior {
    target_origin_id       = "app"
    viewer_protocol_policy = "redirect-to-https"
    allowed_methods        = ["GET", "HEAD"]
    cached_methods         = ["GET", "HEAD"]
    forwarded_values {
      query_string = false
      cookies {
        forward = "none"
      }
    }
  }
  restrictions {
    geo_restriction {
      restriction_type = "none"
    }
  }
  viewer_certificate {
    cloudfront_default_certificate = true
  }
}
