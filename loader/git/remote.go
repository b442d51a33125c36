package git

import (
	"context"
	"strings"
)

// Origin gives the address of the remote of that name, which may hold credentials, and the branch that is checked out.
// Either is "" if there is none.
func (r *Repo) Origin(ctx context.Context) (address, branch string) {
	address, _ = run(ctx, r.top, "", "config", "--get", "remote.origin.url")
	branch, _ = run(ctx, r.top, "", "symbolic-ref", "--quiet", "--short", "HEAD")
	return strings.TrimSpace(address), strings.TrimSpace(branch)
}
