package loader

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/loader/document"
)

// Several is the error of Load for a log or a folder that holds more than one plan. Each of them can be loaded from it.
type Several struct {
	// Names are those of the plans, in the order of the log.
	Names  []string
	plans  []*document.Document
	origin origin
}

func (s *Several) add(plans ...*document.Document) {
	for _, plan := range plans {
		s.plans, s.Names = append(s.plans, plan), append(s.Names, plan.Name)
	}
}

func (s *Several) Error() string {
	return fmt.Sprintf("holds %d plans: %s. Name one with --stack NAME, or see all with `planwalk stacks` or `planwalk review`", len(s.Names), display.List(s.Names, 5))
}

// Folder is where the log says that a plan was made, relative to its own start, and where that is here. Both are "" if it is not found.
func (s *Several) Folder(plan int) (named, here string) {
	near := s.origin.near
	if s.origin.ConfigDir != "" {
		near = []string{s.origin.ConfigDir}
	}
	if found := foldersOf(s.plans[plan].Folder, near); len(found) > 0 {
		named, _, _ = strings.Cut(s.plans[plan].Folder, ":")
		return named, found[0]
	}
	return "", ""
}

// Load joins one of the plans with its configuration: the stack's, if there is one, or else what its folder holds.
func (s *Several) Load(ctx context.Context, plan int, stack *Stack) (*Input, error) {
	o, one := s.origin, s.plans[plan]
	o.name, o.document, o.Stack = one.Name, one, stack
	if _, here := s.Folder(plan); stack != nil {
		o.dir = stack.Dir
	} else if one.Folder != "" { // The HCL of another folder is not this plan's, however alike it looks.
		o.dir, o.ConfigDir, o.near = "", "", nil
		if here != "" {
			o.near = []string{here}
		}
	}
	in, err := o.assemble(ctx)
	if errors.Is(err, config.ErrNoFiles) && o.ConfigDir != "" { // --config is the repository, and the log does not say where in it this plan was made.
		o.dir, o.ConfigDir, o.near = "", "", nil
		return o.assemble(ctx)
	}
	return in, err
}

// foldersOf finds a unit, such as "app" or "app:prod", below each of some folders. A log cannot lead out of them.
func foldersOf(unit string, near []string) (found []string) {
	unit, _, _ = strings.Cut(unit, ":")
	for _, dir := range near {
		if folder := filepath.Join(dir, filepath.FromSlash(unit)); filepath.IsLocal(unit) && isFolder(folder) {
			found = append(found, folder)
		}
	}
	return found
}
