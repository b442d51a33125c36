# Storage that has grown by itself is not shrunk.
ignores = { allocated_storage = to < from && new.max_allocated_storage >= max(to, 1) }
