// Package exercise holds the exercises: a starter that the learner edits, and goals that judge the plan which comes of it.
// A goal is an expression over that plan, so any code that has the right outcome passes.
package exercise

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclparse"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
)

// Exercise is a folder's exercise.hcl. Its text has code between backticks.
type Exercise struct {
	Name      string
	Title     string `hcl:"title"`
	Objective string `hcl:"objective"`
	Task      string `hcl:"task"`
	// Applied says that plans start from the objects of before/ or, with no such folder, of the starter.
	Applied bool     `hcl:"applied,optional"`
	Goals   []*Goal  `hcl:"goal,block"`
	Hints   []string `hcl:"hints"`
	// Prepare is for the test with real Terraform alone: it makes what the task says exists outside the code.
	Prepare string `hcl:"prepare,optional"`

	folder fs.FS
}

// Goal is something that must be true of a plan.
type Goal struct {
	Text string `hcl:"text,label"`
	// Holds is null for a goal that asks only for a plan with no error or, with Refused, for a plan that fails.
	Holds   hcl.Expression `hcl:"holds,optional"`
	Refused bool           `hcl:"refused,optional"`
	// Given lists sets of values for variables. The goal must be met with each.
	Given cty.Value `hcl:"given,optional"`
	// Unseen lists further sets, which the learner is never shown: code that is fitted to the others fails on them.
	Unseen cty.Value `hcl:"unseen,optional"`
	// Later plans from the learner's own code as if that had been applied.
	Later   bool `hcl:"later,optional"`
	Destroy bool `hcl:"destroy,optional"`
}

// Read reads each folder of fsys as an exercise, in order of objective.
func Read(fsys fs.FS) ([]*Exercise, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	var all []*Exercise
	for _, entry := range entries {
		e := &Exercise{Name: entry.Name()}
		if e.folder, err = fs.Sub(fsys, e.Name); err == nil {
			err = e.read()
		}
		if err != nil {
			return nil, fmt.Errorf("exercise %s: %w", e.Name, err)
		}
		all = append(all, e)
	}
	slices.SortStableFunc(all, func(a, b *Exercise) int { return strings.Compare(a.Objective, b.Objective) })
	return all, nil
}

func (e *Exercise) read() error {
	text, err := fs.ReadFile(e.folder, "exercise.hcl")
	if err != nil {
		return err
	}
	file, faults := hclparse.NewParser().ParseHCL(text, "exercise.hcl")
	if !faults.HasErrors() {
		faults = gohcl.DecodeBody(file.Body, nil, e)
	}
	if faults.HasErrors() {
		return faults
	}
	for _, goal := range e.Goals {
		if goal.Later && goal.Given == cty.NilVal && !goal.Destroy {
			return fmt.Errorf("the goal %q has later, which needs given or destroy", goal.Text)
		}
	}
	e.Task = strings.Join(strings.Fields(e.Task), " ")
	return nil
}

// Find picks an exercise by its name.
func Find(all []*Exercise, name string) (*Exercise, error) {
	var names []string
	for _, e := range all {
		if names = append(names, e.Name); e.Name == name {
			return e, nil
		}
	}
	return nil, fmt.Errorf("there is no exercise %q.%s `planwalk learn --list` names them all", name, config.DidYouMean(name, names))
}

// Solution is the text of the files that one solution changes, each under its name.
func (e *Exercise) Solution() string {
	var parts []string
	_ = fs.WalkDir(e.folder, "solution", func(name string, _ fs.DirEntry, _ error) error {
		if text, err := fs.ReadFile(e.folder, name); err == nil {
			parts = append(parts, "# "+strings.TrimPrefix(name, "solution/")+"\n"+string(text))
		}
		return nil
	})
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// earlier names the folder that was applied.
func (e *Exercise) earlier() string {
	if _, err := fs.Stat(e.folder, "before"); err == nil {
		return "before"
	}
	return "start"
}

func (e *Exercise) part(name string) fs.FS {
	folder, _ := fs.Sub(e.folder, name)
	return folder
}
