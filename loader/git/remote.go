package git

import "context"

// Address is that of the remote called origin, or "". It may hold credentials.
func (r *Repo) Address(ctx context.Context) string {
	return r.line(ctx, "config", "--get", "remote.origin.url")
}

// Origin gives the Address, and the branch that is checked out or "".
func (r *Repo) Origin(ctx context.Context) (address, branch string) {
	return r.Address(ctx), r.line(ctx, "symbolic-ref", "--quiet", "--short", "HEAD")
}
