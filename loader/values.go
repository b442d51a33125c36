package loader

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planwalk/loader/config"
	"planwalk/loader/files"
)

// VariableFlag is one --var or --var-file.
type VariableFlag struct {
	// Text is NAME=VALUE, or the name of a file.
	Text   string
	IsFile bool
	// origin names the environment variable that it comes from, if it is not on the command line.
	origin string
}

// assign gives the input its variables' values. A folder is read again if a module's source takes one of them.
func (r Request) assign(in *Input) (err error) {
	if in.Values, err = r.values(in); err != nil || in.Plan != nil {
		return err
	}
	settled, err := in.Config.Under(in.Values)
	if err != nil || settled == in.Config {
		return err
	}
	in.Config = settled
	in.Values, err = r.values(in)
	return err
}

func (r Request) values(in *Input) ([]config.Assignment, error) {
	var values []config.Assignment
	for _, entry := range r.Environ {
		key, raw, _ := strings.Cut(entry, "=")
		if name, ok := strings.CutPrefix(key, "TF_VAR_"); ok && name != "" {
			values = append(values, config.Assignment{Name: name, Raw: raw, Origin: key})
		}
	}
	slices.SortStableFunc(values, func(a, b config.Assignment) int { return cmp.Compare(a.Name, b.Name) })
	values = append(values, in.Config.Values...)
	flags, err := r.environmentFlags(in)
	if err != nil {
		return nil, err
	}
	for _, flag := range append(flags, r.Variables...) {
		assigned, err := flag.read(in)
		if err != nil {
			return nil, err
		}
		values = append(values, assigned...)
	}
	return values, nil
}

func (f VariableFlag) read(in *Input) ([]config.Assignment, error) {
	if !f.IsFile {
		name, raw, ok := strings.Cut(f.Text, "=")
		if name = strings.TrimSpace(name); !ok || name == "" { // The text is left out, since it may be a secret.
			return nil, errors.New("--var takes NAME=VALUE, as in --var region=eu-west-1")
		}
		return []config.Assignment{{Name: name, Raw: raw, Origin: cmp.Or(f.origin, "--var")}}, nil
	}
	file := f.path(in.Dir)
	folder, err := files.Disk(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	text, err := folder.ReadText(filepath.Base(file))
	if err != nil {
		return nil, about(cmp.Or(f.origin, "--var-file"), err)
	}
	return in.Config.ReadValues(relativeTo(in.Dir, file), text), nil
}

// path is absolute. A file that is not in the current folder is looked for in the configuration's, as after -chdir.
func (f VariableFlag) path(dir string) string {
	if _, err := os.Stat(f.Text); err != nil {
		return absolute(within(dir, f.Text))
	}
	return absolute(f.Text)
}

// variableArguments spells flags for the engine.
func variableArguments(flags []VariableFlag, dir string) []string {
	var args []string
	for _, flag := range flags {
		if flag.IsFile {
			args = append(args, "-var-file="+flag.path(dir))
		} else {
			args = append(args, "-var="+flag.Text)
		}
	}
	return args
}

// variableFlagsIn finds -var and -var-file among the arguments for an engine that runs in dir.
func variableFlagsIn(args []string, dir string) []VariableFlag {
	var flags []VariableFlag
	for name, text := range flagsIn(args) {
		switch name {
		case "var":
			flags = append(flags, VariableFlag{Text: text})
		case "var-file":
			flags = append(flags, VariableFlag{Text: absolute(within(dir, text)), IsFile: true})
		}
	}
	return flags
}

// within resolves a name that is either absolute or relative to dir.
func within(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

func absolute(name string) string {
	if resolved, err := filepath.Abs(name); err == nil {
		return resolved
	}
	return name
}

// relativeTo names a file as ranges do: from the root module, with forward slashes.
func relativeTo(dir, file string) string {
	if relative, err := filepath.Rel(absolute(dir), file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}
