package survey

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Family is the stacks that one folder or module makes, or that are named as one thing in several environments.
type Family struct {
	// Name is the folder, the module, or the stacks' name with * for the environment.
	Name   string
	Sheets []*Sheet
}

var environmentWord = regexp.MustCompile(`(?i)(^|[/:_.-])(dev|develop|development|test|testing|qa|uat|stage|staging|stg|preprod|preproduction|nonprod|non-prod|prod|production|prd|live|sandbox)($|[/:_.-])`)

// Families groups the stacks by the strongest tie that each has. Those with no sibling are left out.
func (s *Survey) Families() (families []*Family) {
	left := slices.DeleteFunc(slices.Clone(s.Sheets), func(sheet *Sheet) bool { return sheet.Analysis == nil })
	for _, tie := range []func(*Sheet) string{(*Sheet).code, (*Sheet).nameInAnyEnvironment, (*Sheet).onlyModules} {
		tied, ties := map[string][]*Sheet{}, map[*Sheet]string{}
		for _, sheet := range left {
			if name := tie(sheet); name != "" {
				tied[name], ties[sheet] = append(tied[name], sheet), name
			}
		}
		left = slices.DeleteFunc(left, func(sheet *Sheet) bool { return len(tied[ties[sheet]]) > 1 })
		for name, sheets := range tied {
			if len(sheets) > 1 {
				slices.SortFunc(sheets, func(a, b *Sheet) int { return cmp.Compare(a.Name, b.Name) })
				families = append(families, &Family{name, sheets})
			}
		}
	}
	slices.SortFunc(families, func(a, b *Family) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Sheets[0].Name, b.Sheets[0].Name))
	})
	return families
}

// code is the folder that has the root module's blocks. For a Terragrunt unit that is its source.
func (s *Sheet) code() string {
	for _, use := range s.Uses {
		if s.Terragrunt && use.Module.IsRoot() && use.Kind != Provider && strings.HasSuffix(use.At.Filename, ".tf") && path.Dir(use.Place.Filename) != s.Dir {
			return path.Dir(use.Place.Filename)
		}
	}
	return s.Dir
}

func (s *Sheet) nameInAnyEnvironment() string {
	if !environmentWord.MatchString(s.Name) {
		return ""
	}
	return environmentWord.ReplaceAllString(s.Name, "$1*$3")
}

// onlyModules names the modules of a stack that builds nothing of its own.
func (s *Sheet) onlyModules() string {
	var sources []string
	for _, use := range s.Uses {
		if use.Module.IsRoot() && use.Kind == Resource {
			return ""
		} else if use.Module.IsRoot() && use.Kind == Call {
			sources = append(sources, use.Source)
		}
	}
	return strings.Join(sorted(sources), ", ")
}

// Brief gives some stacks' names without the start and the end that they all share: dev and prod, for envs/dev/app and envs/prod/app.
func Brief(names []string) []string {
	if len(names) < 2 {
		return names
	}
	brief := slices.Clone(names)
	for {
		at := strings.IndexAny(brief[0], "/:")
		if at < 0 || slices.ContainsFunc(brief, func(name string) bool { return !strings.HasPrefix(name, brief[0][:at+1]) }) {
			break
		}
		for i := range brief {
			brief[i] = brief[i][at+1:]
		}
	}
	for {
		at := strings.LastIndexAny(brief[0], "/:")
		if at < 0 || slices.ContainsFunc(brief, func(name string) bool { return !strings.HasSuffix(name, brief[0][at:]) }) {
			return brief
		}
		end := brief[0][at:]
		for i := range brief {
			brief[i] = strings.TrimSuffix(brief[i], end)
		}
	}
}

// Names are those of its stacks.
func (f *Family) Names() (names []string) {
	for _, sheet := range f.Sheets {
		names = append(names, sheet.Name)
	}
	return names
}
