ignores = { iops = to == 0 && !contains(["io1", "io2", "gp3"], new.type) }
may_fill = {
  iops       = old.type != "gp3" || to == 3000 || to == 0
  throughput = old.type != "gp3" || to == 125 || to == 0
}
fills = {
  type      = "gp2"
  encrypted = written.snapshot_id || contains(declared, "aws_ebs_encryption_by_default") ? unknown : false
}
