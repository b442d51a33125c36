package loader

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"planwalk/loader/document"
	"planwalk/loader/engine"
	"planwalk/loader/files"
	"planwalk/loader/savedplan"
	"planwalk/model"
)

// RunPlan runs `terraform plan` with args in the folder r.Input, and loads the result.
// When ctx ends, the engine is interrupted and given time to release its lock on the state.
func RunPlan(ctx context.Context, r Request, args []string) (*Input, error) {
	dir := cmp.Or(r.Input, ".")
	if r.Stack != nil {
		dir = r.Stack.Dir
	}
	if !isFolder(dir) {
		return nil, fmt.Errorf("%s: not a folder. Give the folder to plan, or open a plan with `planwalk FILE`", dir)
	}
	if slices.ContainsFunc(args, func(arg string) bool { return flagName(arg) == "out" }) {
		return nil, errors.New("planwalk plan keeps no plan file, so it takes no -out. Run `terraform plan -out=FILE`, then `planwalk FILE`")
	}
	tree, err := files.Disk(dir)
	if err != nil {
		return nil, err
	}
	o := origin{Request: r, name: filepath.Base(absolute(dir)), dir: dir}
	if r.Stack != nil {
		if err := o.prepareToPlan(); err != nil {
			return nil, err
		}
		o.name, r = r.Stack.Name, o.Request
	}
	o.Binary = cmp.Or(r.Binary, installedBinary(o.engineFor(tree), r.Engine == ""))
	o.Variables = slices.Concat(r.Variables, variableFlagsIn(args, dir))
	args = slices.Concat(variableArguments(r.Variables, dir), args)
	err = withPrivateFile(ctx, func(ctx context.Context, file string) error {
		o.planned = file
		o.report("Running " + filepath.Base(o.Binary) + " plan")
		program := engine.Program{Binary: o.Binary, Dir: dir, Environ: r.Environ}
		if r.Cwd != "" && engineNamed(o.Binary) != "" { // A wrapper may not take -chdir.
			program.From, program.Dir = r.Cwd, absolute(dir)
		}
		err := program.Plan(ctx, file, args, o.report)
		if err != nil && (ctx.Err() != nil || !isRegular(file)) {
			return err
		}
		if err != nil { // A plan that stops at an error, as with prevent_destroy, is saved as far as it got.
			o.complaint = strings.Join(strings.Fields(err.Error()), " ")
		}
		if readErr := o.readSavedPlan(ctx, file); readErr != nil {
			return cmp.Or(err, about("the plan", readErr))
		}
		return nil
	})
	if err != nil {
		return nil, about(dir, err)
	}
	return o.assemble(ctx)
}

// installedBinary takes tofu where nothing calls for Terraform, and only tofu is installed.
func installedBinary(preferred model.Engine, mayDiffer bool) string {
	if mayDiffer && !engine.Installed(string(preferred)) && engine.Installed(string(model.Tofu)) {
		return string(model.Tofu)
	}
	return string(preferred)
}

// withPrivateFile lends use the name of a file that only the user can reach, and removes it afterwards.
// Until then, a signal ends use's context instead of the process.
func withPrivateFile(ctx context.Context, use func(ctx context.Context, file string) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	dir, err := os.MkdirTemp("", "planwalk-")
	if err != nil {
		return fmt.Errorf("cannot make a temporary file: %w", err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file, err := filepath.Abs(filepath.Join(dir, "plan.tfplan"))
	if err != nil {
		return err
	}
	return use(ctx, file)
}

// readPipedPlan goes through a file, since the engine reads no plan from a pipe.
func (o *origin) readPipedPlan(ctx context.Context, stream io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(stream, model.MaxUnzipBytes+1))
	if err != nil {
		return err
	}
	if len(data) > model.MaxUnzipBytes {
		return savedplan.ErrSize
	}
	return withPrivateFile(ctx, func(ctx context.Context, file string) error {
		if err := os.WriteFile(file, data, 0o600); err != nil {
			return err
		}
		return o.readSavedPlan(ctx, file)
	})
}

func (o *origin) readSavedPlan(ctx context.Context, file string) (err error) {
	if o.archive, err = savedplan.Open(file); err != nil {
		peek := func(stream *bufio.Reader) error { _, err := document.Read(stream); return err }
		if errors.Is(o.withStream(ctx, file, peek), document.ErrEncrypted) {
			return o.readEncrypted(ctx, file)
		}
		return err
	}
	binary := cmp.Or(o.Binary, string(o.archive.Engine), installedBinary(o.engineFor(nil), o.Engine == ""))
	switch err = o.show(ctx, binary, file); {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, errNamesCommand):
		return fmt.Errorf("is a saved plan, and %w", err)
	case err != nil:
		return fmt.Errorf("is a saved plan, which only the program that made it can read: %w\n"+
			"It takes the same version, and the folder where `init` installed the providers (--config DIR). "+
			"Or run `%s show -json FILE` where the plan was made, and give planwalk the output", err, filepath.Base(binary))
	case o.StateFile == "" && len(o.archive.State) > 0:
		if o.stored, err = readState(bytes.NewReader(o.archive.State)); err != nil {
			return about("the state within it", err)
		}
	}
	o.archive.State = nil
	return nil
}

// readEncrypted has OpenTofu open a plan or a state, with the key that its configuration or environment gives.
func (o *origin) readEncrypted(ctx context.Context, file string) error {
	o.Engine = model.Tofu
	if err := o.show(ctx, cmp.Or(o.Binary, string(model.Tofu)), file); errors.Is(err, errNamesCommand) {
		return fmt.Errorf("is encrypted, and %w", err)
	} else if err != nil {
		return fmt.Errorf("%w. That was tried: %w", document.ErrEncrypted, err)
	}
	return nil
}

// show has the engine print a file as JSON, and gives the first failure if no folder will do.
func (o *origin) show(ctx context.Context, binary, file string) (failure error) {
	isOwn := file == o.planned // The user has asked the engine to run this very configuration.
	o.report("Running " + filepath.Base(binary) + " show")
	for _, program := range o.programsToShowWith(binary) {
		binary, dir := program.Binary, program.Dir
		if err := refuseCommands(dir); err != nil && !isOwn {
			failure = cmp.Or(failure, err)
			continue
		}
		var args []string
		if o.engineFor(nil) == model.Tofu || engineNamed(binary) == model.Tofu { // It evaluates encryption keys and module sources again.
			args = variableArguments(o.Variables, dir)
		}
		err := program.ShowWith(ctx, file, args, func(output io.Reader) (err error) {
			o.document, err = document.Read(output)
			return err
		})
		if err == nil || ctx.Err() != nil {
			return err
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

// programsToShowWith lists the ways to print a plan, the likeliest first.
func (o *origin) programsToShowWith(binary string) (programs []engine.Program) {
	add := func(binary, dir string) {
		programs = append(programs, engine.Program{Binary: binary, Dir: dir, Environ: o.Environ})
	}
	engines := []string{binary}
	if engineNamed(binary) == "" { // Only the engine that made a plan reads it, and a plan with no provider does not say which that was.
		engines = []string{string(model.Tofu), string(model.Terraform)}
		if o.engineFor(nil) != model.Tofu {
			slices.Reverse(engines)
		}
	}
	for _, dir := range o.foldersToShowIn() {
		add(binary, dir)
		// Terragrunt refuses to show a plan that it made with mock outputs, unless those are allowed for show too.
		// The engine does it, in the folder where it has planned.
		folders := terragruntCopies(dir)
		if engines[0] != binary && isRegular(filepath.Join(dir, "terragrunt.hcl")) {
			folders = append(folders, dir)
		}
		for _, folder := range folders {
			for _, plain := range engines {
				add(plain, folder)
			}
		}
	}
	return programs
}

// terragruntCopies lists the folders in a unit's cache where `init` has run.
func terragruntCopies(dir string) (copies []string) {
	cache := filepath.Join(dir, ".terragrunt-cache")
	_ = fs.WalkDir(os.DirFS(cache), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry == nil || !entry.IsDir() || name == "." || !strings.HasPrefix(entry.Name(), ".") {
			return nil
		}
		if entry.Name() == ".terraform" {
			copies = append(copies, filepath.Join(cache, filepath.Dir(name)))
		}
		return fs.SkipDir
	})
	return copies
}

// foldersToShowIn lists where the plan's providers may be installed.
func (o *origin) foldersToShowIn() []string {
	if o.dir != "" {
		return []string{o.dir}
	}
	initialised := slices.DeleteFunc(slices.Clone(o.near), func(dir string) bool {
		return !isFolder(o.dataDir(dir)) && !isRegular(filepath.Join(dir, "terragrunt.hcl"))
	})
	if len(initialised) == 0 {
		return o.near[:1]
	}
	return initialised
}

// flagName is "var" for -var, --var and -var=x, and "" for an argument that is no flag.
func flagName(arg string) string {
	if !strings.HasPrefix(arg, "-") {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name
}
