package discover

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

type atlantisFile struct {
	Projects  []atlantisProject
	Workflows map[string]struct{ Plan struct{ Steps []yaml.Node } }
}

type atlantisProject struct {
	Name, Dir, Workspace, Workflow string
	Distribution                   string   `yaml:"terraform_distribution"`
	DependsOn                      []string `yaml:"depends_on"`
	Group                          int      `yaml:"execution_order_group"`
}

var distributions = map[string]model.Engine{"opentofu": model.Tofu, "terraform": model.Terraform}

func (f *finder) readAtlantis(dir string, text []byte) ([]Spec, error) {
	var file atlantisFile
	if err := decodeYAML(text, &file, false); err != nil {
		return nil, err
	}
	projects := f.withoutGlobs(dir, file.Projects)
	specs, byName := make([]Spec, len(projects)), map[string]*Spec{}
	for i, project := range projects {
		spec := &specs[i]
		*spec = Spec{
			Dir: path.Join(dir, project.Dir), Workspace: cmp.Or(project.Workspace, defaultWorkspace), Environment: project.Name,
			Group: project.Group, engine: distributions[project.Distribution],
		}
		byName[project.Name] = spec
		w := workflow{spec: spec, tree: f.Tree, variables: map[string]string{
			"WORKSPACE": spec.Workspace, "PROJECT_NAME": project.Name, "DIR": ".", "REPO_REL_DIR": files.Relative(dir, spec.Dir),
		}}
		w.follow(file.Workflows[cmp.Or(project.Workflow, "default")].Plan.Steps)
	}
	for _, same := range memo.GroupBy(pointers(specs), func(spec *Spec) string { return spec.Dir }) {
		nameEnvironments(same)
	}
	for i, project := range projects {
		for _, name := range project.DependsOn {
			if other := byName[name]; other != nil {
				specs[i].After = append(specs[i].After, path.Join(dir, other.Name(dir)))
			}
		}
	}
	return specs, nil
}

// withoutGlobs repeats a project whose dir is a pattern for each folder of Terraform files that matches.
func (f *finder) withoutGlobs(top string, written []atlantisProject) (projects []atlantisProject) {
	for _, project := range written {
		if !strings.ContainsAny(project.Dir, "*?[") {
			projects = append(projects, project)
			continue
		}
		pattern := path.Join(escapePattern.Replace(top), project.Dir)
		for dir, names := range config.ByName(f.byDir) {
			if slices.ContainsFunc(names, config.IsSource) && doublestar.MatchUnvalidated(pattern, dir) {
				project.Dir = files.Relative(top, dir)
				projects = append(projects, project)
			}
		}
	}
	return projects
}

// nameEnvironments names the projects of one folder by the first thing that tells them apart: the workspace, the variable file,
// or the project's own name.
func nameEnvironments(same []*Spec) {
	for _, naming := range []func(int, *Spec) string{
		func(_ int, s *Spec) string { return s.Workspace },
		func(_ int, s *Spec) string { return stem(append([]string{""}, s.VarFiles...)[len(s.VarFiles)]) },
		func(_ int, s *Spec) string { return s.Environment },
		func(i int, _ *Spec) string { return fmt.Sprint(i + 1) },
	} {
		var names []string
		for i, spec := range same {
			names = append(names, naming(i, spec))
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(names))); len(distinct) == len(same) && distinct[0] != "" {
			for i, spec := range same {
				spec.Environment, spec.several = names[i], len(same) > 1
			}
			return
		}
	}
}
