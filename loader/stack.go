package loader

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// Stack is one root module of a repository, which has been read already. Its configuration's Values are all that its
// environment or its wrapper assigns.
type Stack struct {
	Name, Dir, Workspace string
	Config               *config.Config
	// Version reads it as it is in another version of its folder. Before is the one that was last applied, or nil.
	Version func(*files.Tree) (*config.Config, error)
	Before  *files.Tree
	Backend Backend
	// StateFile is where a local backend keeps its state. It is "" if that is not known.
	StateFile string
	// UnreadFiles are the variable files that no stack of the repository is known to read, relative to Dir.
	UnreadFiles []string
	// VarFiles and Wrapped say how to plan it: with these files, or through Terragrunt.
	VarFiles []string
	Wrapped  bool
}

// ownCopy gives a configuration to which variable files can be added.
func ownCopy(shared *config.Config) *config.Config {
	own := *shared
	own.Sources, own.Diagnostics = maps.Clone(shared.Sources), slices.Clip(shared.Diagnostics)
	return &own
}

func (o *origin) openStack(ctx context.Context, in *Input) {
	stack := o.Stack
	in.Config, in.Before = ownCopy(stack.Config), stack.Before
	unread := model.Gap{Kind: model.GapState, Subject: "the state", Hides: model.AnyVerb &^ model.Creates, Next: "Name what was last applied with --before, or pass --pull-state."}
	switch {
	case o.StateFile != "" || stack.Dir == "":
	case stack.Backend.Type != localBackend && o.PullState:
		in.Gaps = o.pullState(ctx, stack.Backend)
	case stack.Backend.Type != localBackend:
		unread.Detail = fmt.Sprintf("it is in the %q backend, which planwalk does not call, so everything shows as a create", stack.Backend.Type)
		in.Gaps = append(in.Gaps, unread)
	case stack.StateFile == "":
		unread.Detail, unread.Next = "it is not known which local file holds it, so everything shows as a create", "Name what was last applied with --before, or pass --state."
		in.Gaps = append(in.Gaps, unread)
	default:
		in.Gaps = o.readStateFile(ctx, stack.StateFile, stack.Config.Engine)
	}
}

// prepareToPlan has the engine plan a stack as its environment asks, and refuses a folder that is set up for another.
func (o *origin) prepareToPlan() error {
	stack := o.Stack
	if stack.Wrapped {
		if o.Binary == "" {
			o.Binary = "terragrunt"
		}
		return nil
	}
	isLocal := stack.Backend.Type == localBackend
	if err := o.checkWorkspace(isLocal && stack.StateFile == "" || !isLocal && stack.Backend.IsShared); err != nil {
		return fmt.Errorf("%s: %w", stack.Name, err)
	}
	if file, _ := stack.Backend.Text("path"); (!isLocal || file != "") && !stack.Backend.isInitialised(o.dataDir(stack.Dir)) {
		return fmt.Errorf("%s: its folder is not set up for this stack's backend. Run `init -reconfigure` there, with the stack's -backend-config", stack.Name)
	}
	for _, file := range slices.Backward(stack.VarFiles) {
		o.Variables = slices.Insert(slices.Clip(o.Variables), 0, VariableFlag{Text: file, IsFile: true})
	}
	if stack.Workspace != "" {
		o.Environ = append(slices.Clip(o.Environ), "TF_WORKSPACE="+stack.Workspace)
	}
	return nil
}

// checkWorkspace refuses to plan one of a folder's environments against what may be another's state. A workspace of its own name settles that.
func (o *origin) checkWorkspace(isShared bool) error {
	stack, selected := o.Stack, o.selectedWorkspace(o.Stack.Dir)
	switch environment := stack.Backend.Environment; {
	case environment == "" || cmp.Or(stack.Workspace, selected) == environment:
	case stack.Workspace == "" && selected != defaultWorkspace:
		return fmt.Errorf("the workspace %q is selected, which may be another environment's. Select this one's, or name it in planwalk.yaml", selected)
	case isShared:
		return errShared
	}
	return nil
}

// NamedEngine is the engine that --engine or --binary names, or "".
func (r Request) NamedEngine() model.Engine { return cmp.Or(r.Engine, engineNamed(r.Binary)) }
