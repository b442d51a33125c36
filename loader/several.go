package loader

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"planwalk/display"
	"planwalk/loader/document"
	"planwalk/loader/internal/plantext"
)

// Several is the error of Load for a log that holds more than one plan. Each of them can be loaded from it.
type Several struct {
	// Names are those of the plans, in the order of the log.
	Names  []string
	plans  []plantext.Plan
	origin origin
}

func newSeveral(o origin, plans []plantext.Plan) *Several {
	s := &Several{plans: plans, origin: o}
	for _, plan := range plans {
		s.Names = append(s.Names, plan.Name)
	}
	return s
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
	if found := foldersOf(s.plans[plan].Unit, near); len(found) > 0 {
		named, _, _ = strings.Cut(s.plans[plan].Unit, ":")
		return named, found[0]
	}
	return "", ""
}

// Load joins one of the plans with its configuration: the stack's, if there is one, or else what its folder holds.
func (s *Several) Load(ctx context.Context, plan int, stack *Stack) (*Input, error) {
	o, one := s.origin, s.plans[plan]
	o.name, o.document, o.Stack = one.Name, &document.Document{Plan: one.Plan, Engine: one.Engine, Gaps: one.Gaps}, stack
	if _, here := s.Folder(plan); stack != nil {
		o.dir = stack.Dir
	} else if one.Unit != "" { // The HCL of another folder is not this plan's, however alike it looks.
		o.dir, o.ConfigDir, o.near = "", "", nil
		if here != "" {
			o.near = []string{here}
		}
	}
	return o.assemble(ctx)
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
