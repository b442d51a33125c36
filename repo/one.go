package repo

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/repo/terragrunt"
)

// IsUnit reports whether a folder has a terragrunt.hcl. That may yet turn out to be only included by others.
func IsUnit(dir string) bool {
	for _, name := range []string{terragrunt.UnitFile, terragrunt.UnitFileJSON} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return true
		}
	}
	return false
}

// Locate reads the stack that the request names, and predicts nothing. It is for joining a real plan with its configuration.
func Locate(ctx context.Context, request Request) (*loader.Stack, error) {
	r, err := newRepository(ctx, request)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	now, _, _, err := r.layOut(ctx, func(string, int, int) {})
	if err == nil {
		err = r.checkStackFlag(now)
	}
	if r.isElsewhere(err) {
		request.Dir = r.version.Top
		return Locate(ctx, request)
	} else if err != nil {
		return nil, err
	}
	found := now.Stacks[r.Stack]
	return r.forLoader(r.Stack, found, r.version.Around), found.Err
}

// HasStacks reports whether there is any Terraform or Terragrunt file below a folder.
func HasStacks(ctx context.Context, dir string) bool {
	r, err := newRepository(ctx, Request{Dir: dir})
	if err != nil {
		return false
	}
	defer r.Close()
	names, _ := r.list(ctx)
	return slices.ContainsFunc(names, func(name string) bool {
		return config.IsSource(name) || strings.HasPrefix(filepath.Base(name), "terragrunt.")
	})
}
