package loader

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/loader/config"
	"planwalk/loader/engine"
	"planwalk/model"
)

// Backend is where a state is kept.
type Backend struct {
	Type     string
	Settings map[string]cty.Value
	// Identity names the settings that say which state is meant.
	Identity []string
	// Unset names those of them that only the other environments of its folder set.
	Unset []string
	// Environment is the stack's, if its folder has several. IsShared says that another of those has the very same backend and workspace.
	Environment string
	IsShared    bool
}

var errShared = errors.New("no file tells its state from those of the other environments in its folder. Give its backend or its workspace in planwalk.yaml")

// writtenBackend is a root module's backend, as far as its literals tell.
func writtenBackend(root *config.Module) Backend {
	written := Backend{Type: localBackend, Settings: map[string]cty.Value{}}
	if block := root.Backend; block != nil {
		written.Type = append(slices.Clone(block.Labels), block.Type)[0]
		for _, argument := range block.Body.Attributes {
			written.Settings[argument.Name] = root.Outline(argument.Value)
		}
	}
	return written
}

// isInitialised reports whether `init` has set a folder up for this very backend, and not for another environment's.
func (b Backend) isInitialised(dataDir string) bool {
	var noted struct {
		Backend struct {
			Type   string
			Config map[string]any
		}
	}
	_ = json.Unmarshal(readIfThere(filepath.Join(dataDir, "terraform.tfstate")), &noted)
	for name, value := range b.Settings {
		if !agrees(value, noted.Backend.Config[name], slices.Contains(b.Identity, name)) {
			return false
		}
	}
	for _, name := range b.Unset {
		if value := noted.Backend.Config[name]; value != nil && value != "" {
			return false
		}
	}
	return noted.Backend.Type == b.Type
}

// agrees holds a setting against what `init` noted of it. Only one that is decisive must have been noted at all.
func agrees(value cty.Value, noted any, isDecisive bool) bool {
	if list, isList := noted.([]any); isList && len(list) == 1 {
		noted = list[0]
	}
	if text, isText := model.TextOf(value); isText {
		return noted == nil && (!isDecisive || text == "") || fmt.Sprint(noted) == text
	}
	inner, _ := noted.(map[string]any)
	for key, element := range model.Elements(value) {
		if name, isName := key.Name(); isName && !agrees(element, inner[name], isDecisive) || !isName && inner != nil && !agrees(element, inner, isDecisive) {
			return false
		}
	}
	return true
}

// pull has the user's engine read the state: in the folder if that is set up for it, and otherwise in a temporary one.
func (o *origin) pull(ctx context.Context, backend Backend) (stored storedState, err error) {
	if backend.IsShared {
		return stored, errShared
	}
	o.report("Running " + filepath.Base(o.plainBinary()) + " state pull")
	program := engine.Program{Binary: o.plainBinary(), Dir: o.dir, Environ: o.Environ}
	if backend.isInitialised(o.dataDir(o.dir)) {
		if err := refuseCommands(o.dir); err != nil {
			return stored, err
		}
		return pullWorkspace(ctx, program, o.workspace(o.dir))
	}
	if backend.Type != "s3" && backend.Type != "http" { // With the others, `init` makes a state where there is none.
		return stored, fmt.Errorf("`init` has not set its folder up for this %q backend", backend.Type)
	}
	settings, err := backend.forEngine()
	if err != nil {
		return stored, err
	}
	err = withPrivateFile(ctx, func(ctx context.Context, file string) error {
		program.Dir, program.Environ = filepath.Dir(file), o.scratchEnviron()
		if err := errors.Join(os.Mkdir(file, 0o700), writeModule(program.Dir, map[string]any{"terraform": map[string]any{"backend": map[string]any{backend.Type: settings}}})); err != nil {
			return err
		}
		complaint := program.InitBackend(ctx, file)
		if stored, err = pullWorkspace(ctx, program, o.workspace(o.dir)); err != nil {
			return cmp.Or(complaint, err)
		}
		return nil
	})
	return stored, err
}

// terragruntOnly matches the settings with which Terragrunt makes a bucket. The engine refuses them.
var terragruntOnly = regexp.MustCompile(`^(skip_bucket_|skip_accesslogging_|accesslogging_|bucket_sse_|enable_lock_table_|disable_bucket_update|disable_aws_client_checksums|s3_bucket_tags|dynamodb_table_tags)`)

func (b Backend) forEngine() (map[string]ctyjson.SimpleJSONValue, error) {
	settings := map[string]ctyjson.SimpleJSONValue{}
	for name, value := range config.ByName(b.Settings) {
		switch value, _ = value.UnmarkDeep(); {
		case terragruntOnly.MatchString(name) || value.IsNull():
		case !value.IsWhollyKnown():
			return nil, fmt.Errorf("its backend's %s is not known", name)
		default:
			settings[name] = ctyjson.SimpleJSONValue{Value: value}
		}
	}
	return settings, nil
}

func pullWorkspace(ctx context.Context, program engine.Program, workspace string) (stored storedState, err error) {
	if workspace != defaultWorkspace {
		// Asking for the state of a workspace that does not exist would make it.
		names, err := program.Workspaces(ctx)
		if err != nil || !slices.Contains(names, workspace) {
			return stored, cmp.Or(err, fmt.Errorf("the backend has no workspace %q", workspace))
		}
		program.Environ = append(slices.Clip(program.Environ), "TF_WORKSPACE="+workspace)
	} else {
		program.Environ = append(slices.Clip(program.Environ), "TF_WORKSPACE="+defaultWorkspace)
	}
	err = program.PullState(ctx, func(output io.Reader) (err error) {
		if stored, err = readState(output); errors.Is(err, errEmptyState) {
			stored, err = storedState{state: &model.State{Raw: true}}, nil
		}
		return err
	})
	return stored, err
}

// pullState reads a remote state once, however often the input is read again. What keeps it from doing so is a gap.
func (o *origin) pullState(ctx context.Context, backend Backend) []model.Gap {
	if o.stored.state != nil {
		return nil
	}
	var err error
	if o.stored, err = o.pull(ctx, backend); err == nil {
		return nil
	}
	o.stored = storedState{}
	return []model.Gap{{
		Kind: model.GapState, Subject: "the state", Hides: model.AnyVerb &^ model.Creates, Next: "Put that right, or pass the state with --state.",
		Detail: "it could not be pulled: " + strings.TrimSuffix(strings.Join(strings.Fields(err.Error()), " "), "."),
	}}
}

// Text gives a setting that is a string. It reports false for one that is set to something that is not known.
func (b Backend) Text(name string) (text string, known bool) {
	value, set := b.Settings[name]
	if !set {
		return "", true
	}
	text, _ = model.TextOf(value)
	return text, value.IsKnown()
}
