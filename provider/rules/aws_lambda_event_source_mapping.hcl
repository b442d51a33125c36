# AWS fills in 10 for a queue, and 100 for any other source.
ignores = { batch_size = to == 0 && from == (can(regex("^arn:[^:]*:sqs:", old.event_source_arn)) ? 10 : 100) }
