fills = {
  policy         = contains(declared, "aws_sqs_queue_policy") ? unknown : ""
  redrive_policy = contains(declared, "aws_sqs_queue_redrive_policy") ? unknown : ""
  name_prefix    = written.name && !generated(new.name) ? "" : unknown
}
