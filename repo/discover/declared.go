package discover

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"planwalk/internal/memo"
	"planwalk/loader/files"
)

// SettingsFile corrects what is guessed.
const SettingsFile = "planwalk.yaml"

// declared is what atlantis.yaml and planwalk.yaml say. Their stacks take the place of those that are guessed for the same folders.
type declared struct {
	specs []Spec
	// ignored are absolute patterns.
	ignored []string
}

func (d declared) dirs() map[string]bool {
	dirs := map[string]bool{}
	for _, spec := range d.specs {
		dirs[spec.Dir] = true
	}
	return dirs
}

func (d declared) ignores(dir string) bool {
	return slices.ContainsFunc(d.ignored, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, dir) || doublestar.MatchUnvalidated(pattern+"/**", dir)
	})
}

// declarations reads the files in the searched folder, or else the nearest above it.
func (f *finder) declarations(scope string) (d declared, err error) {
	nearest := func(names ...string) (string, []byte, error) {
		for dir := scope; ; dir = path.Dir(dir) {
			for _, name := range names {
				if text, err := f.Tree.ReadText(path.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
					return path.Join(dir, name), text, err
				}
			}
			if dir == f.Top || dir == path.Dir(dir) {
				return "", nil, nil
			}
		}
	}
	file, text, err := nearest(SettingsFile)
	if err == nil && file != "" {
		d, err = readSettings(path.Dir(file), text)
	}
	if err != nil {
		return d, about(f.Root, file, err)
	}
	var projects []Spec
	if file, text, err = nearest("atlantis.yaml", "atlantis.yml"); err == nil && file != "" {
		projects, err = f.readAtlantis(path.Dir(file), text)
	}
	if err != nil {
		f.Notices = append(f.Notices, about(f.Root, file, err).Error()+". Its projects are left out.")
	}
	settled := d.dirs()
	d.specs = append(d.specs, slices.DeleteFunc(projects, func(spec Spec) bool { return settled[spec.Dir] })...)
	d.specs = slices.DeleteFunc(d.specs, func(spec Spec) bool {
		return !Within(scope, spec.Dir) || slices.ContainsFunc(f.byDir[spec.Dir], func(name string) bool { return strings.HasPrefix(name, "terragrunt.") })
	})
	return d, nil
}

func about(root, file string, err error) error {
	return fmt.Errorf("%s: %w", files.Relative(root, file), err)
}

func decodeYAML(text []byte, into any, strict bool) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(strict)
	if err := decoder.Decode(into); err != nil && !errors.Is(err, io.EOF) {
		problem, _, _ := strings.Cut(strings.Join(strings.Fields(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml: "), "unmarshal errors:")), " "), " in type ")
		return errors.New(problem)
	}
	return nil
}

type settings struct {
	Ignore []string
	Stacks []stackSettings
}

type stackSettings struct {
	Dir, Environment, Workspace string
	VarFiles                    []string `yaml:"var_files"`
	BackendFiles                []string `yaml:"backend_files"`
	Backend                     map[string]string
	DependsOn                   []string `yaml:"depends_on"`
}

func readSettings(dir string, text []byte) (d declared, err error) {
	var file settings
	if err := decodeYAML(text, &file, true); err != nil {
		return d, err
	}
	for _, pattern := range file.Ignore {
		if !doublestar.ValidatePattern(pattern) {
			return d, fmt.Errorf("%q is no pattern", pattern)
		}
		d.ignored = append(d.ignored, path.Join(escapePattern.Replace(dir), pattern))
	}
	seen := map[[2]string]bool{}
	for _, stack := range file.Stacks {
		spec := Spec{Dir: path.Join(dir, stack.Dir), Environment: cmp.Or(stack.Environment, stack.Workspace), Workspace: stack.Workspace}
		spec.VarFiles, spec.BackendFiles, spec.After = under(spec.Dir, stack.VarFiles), under(spec.Dir, stack.BackendFiles), under(dir, stack.DependsOn)
		for name, value := range stack.Backend {
			spec.BackendValues = append(spec.BackendValues, name+"="+value)
		}
		slices.Sort(spec.BackendValues)
		if key := [2]string{spec.Dir, spec.Environment}; stack.Dir == "" || seen[key] {
			return d, fmt.Errorf("stack %d needs a dir, and an environment of its own if another has that dir too", len(d.specs)+1)
		}
		seen[[2]string{spec.Dir, spec.Environment}], d.specs = true, append(d.specs, spec)
	}
	for _, same := range memo.GroupBy(pointers(d.specs), func(spec *Spec) string { return spec.Dir }) {
		for _, spec := range same {
			if spec.several = len(same) > 1; spec.several {
				spec.Environment = cmp.Or(spec.Environment, defaultWorkspace)
			}
		}
	}
	return d, nil
}

var escapePattern = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`)

func pointers(specs []Spec) []*Spec {
	list := make([]*Spec, len(specs))
	for i := range specs {
		list[i] = &specs[i]
	}
	return list
}

func under(dir string, names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, path.Join(dir, name))
	}
	return paths
}
