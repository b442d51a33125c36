package loader

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planwalk/loader/config"
	"planwalk/loader/document"
	"planwalk/model"
)

const (
	defaultWorkspace = "default"
	dataDirVariable  = "TF_DATA_DIR"
)

var errNotState = errors.New("is a plan, not a state. Get the state with `terraform state pull`")

// storedState is a state and where it came from.
type storedState struct {
	state  *model.State
	engine model.Engine
	// file is where the state is or would be, and stamp is how it stood when it was read.
	file  string
	stamp os.FileInfo
}

func readState(r io.Reader) (storedState, error) {
	found, err := document.Read(r)
	switch {
	case errors.Is(err, document.ErrEmpty):
		return storedState{}, errEmptyState
	case err != nil:
		return storedState{}, err
	case found.State == nil:
		return storedState{}, errNotState
	}
	return storedState{state: found.State, engine: found.Engine}, nil
}

var errEmptyState = errors.New("is empty. Get the state with `terraform state pull`; if nothing was applied yet, leave --state out")

// refreshState reads a state, unless it is held already and has not changed or cannot be read twice.
func (o *origin) refreshState(ctx context.Context, file string) error {
	stamp, _ := os.Stat(file)
	if held := o.stored; held.file == file && held.state != nil {
		wasPipe := file == Stdin || held.stamp == nil || !held.stamp.Mode().IsRegular()
		if wasPipe || stamp != nil && stamp.Size() == held.stamp.Size() && stamp.ModTime().Equal(held.stamp.ModTime()) {
			return nil
		}
	}
	o.report("Reading the state")
	o.stored = storedState{}
	err := o.withStream(ctx, file, func(stream *bufio.Reader) (err error) {
		if isSavedPlan(stream) {
			return errNotState
		}
		o.stored, err = readState(stream)
		return err
	})
	o.stored.file, o.stored.stamp = file, stamp
	if err != nil {
		return about(file, err)
	}
	return nil
}

// readLocalState reads the state of a folder whose backend is local, or pulls it if asked to. What keeps it from doing so is a gap.
func (o *origin) readLocalState(ctx context.Context, root *config.Config) []model.Gap {
	store := backendOf(root, o.dataDir(o.dir))
	switch {
	case store.Type == localBackend:
		return o.readStateFile(ctx, within(o.dir, store.stateFile(o.workspace(o.dir))), root.Engine)
	case o.PullState:
		return o.pullState(ctx, writtenBackend(root.Root))
	}
	o.stored = storedState{}
	return unreadState(fmt.Sprintf("it is in the %q backend, which planwalk does not call", store.Type), root.Engine)
}

func (o *origin) readStateFile(ctx context.Context, file string, engine model.Engine) []model.Gap {
	if !isRegular(file) {
		o.stored = storedState{file: file}
		return nil
	}
	if err := o.refreshState(ctx, file); err != nil && !errors.Is(err, errEmptyState) {
		return unreadState(fmt.Sprintf("the local state was not used (%s)", err), engine)
	}
	return nil
}

func unreadState(detail string, engine model.Engine) []model.Gap {
	return []model.Gap{{
		Kind: model.GapState, Subject: "the state", Detail: detail + ", so everything shows as a create", Hides: model.AnyVerb &^ model.Creates,
		Next: fmt.Sprintf("Run `%s state pull | planwalk . --state -`, or name what was last applied with --before.", engine),
	}}
}

func (r Request) getenv(name string) string {
	for _, entry := range slices.Backward(r.Environ) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// dataDir is where `init` keeps what it knows of a folder.
func (r Request) dataDir(dir string) string {
	return within(dir, cmp.Or(r.getenv(dataDirVariable), ".terraform"))
}

func (r Request) workspace(dir string) string { return cmp.Or(r.namedWorkspace(dir), defaultWorkspace) }

// namedWorkspace is the one that the stack, the environment or `workspace select` names, and "" if none does.
func (r Request) namedWorkspace(dir string) string {
	if r.Stack != nil {
		return r.Stack.Workspace
	}
	var selected []byte
	if dir != "" {
		selected = readIfThere(filepath.Join(r.dataDir(dir), "environment"))
	}
	return cmp.Or(r.getenv("TF_WORKSPACE"), strings.TrimSpace(string(selected)))
}

// AnyWorkspace reports whether nothing tells which workspace is meant: none is named, and the state is not at hand.
func (in *Input) AnyWorkspace() bool {
	return in.Workspace == "" && slices.ContainsFunc(in.Gaps, func(gap model.Gap) bool { return gap.Kind == model.GapState })
}

// selectedWorkspace is the one that the engine would use in a folder.
func (r Request) selectedWorkspace(dir string) string {
	r.Stack = nil
	return r.workspace(dir)
}
