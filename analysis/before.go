package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"planwalk/eval"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
)

// namedBefore reads the configuration that --before names.
func (f *family) namedBefore() (eval.Inputs, error) {
	if f.options.Before == "" {
		return f.earlierInputs(f.opened.Before)
	}
	tree, release, err := loader.Earlier(f.ctx, cmp.Or(f.opened.Dir, "."), f.options.Before)
	if err != nil {
		return eval.Inputs{}, err
	}
	f.releases = append(f.releases, release)
	inputs, err := f.earlierInputs(tree)
	if err != nil {
		return eval.Inputs{}, fmt.Errorf("--before %s: %w", f.options.Before, err)
	}
	return inputs, nil
}

// earlierInputs reads an earlier version of the configuration. Its variables take their values from its own files,
// its copy of each --var-file, and the environment. A --var is the change that is being tried, so it counts
// only for a variable that would otherwise have no value.
func (f *family) earlierInputs(tree *files.Tree) (eval.Inputs, error) {
	earlier, err := config.Load(tree, f.opened.Engine)
	if errors.Is(err, config.ErrNoFiles) {
		earlier, err = &config.Config{Root: config.NewModule("."), Engine: f.opened.Engine, Files: tree, Sources: map[string][]byte{}}, nil
	}
	if err != nil {
		return eval.Inputs{}, err
	}
	if earlier.Broken {
		return eval.Inputs{}, earlier.Diagnostics
	}
	var fallbacks, fromFiles []config.Assignment
	read := map[string]bool{}
	for _, assignment := range f.opened.Config.Values {
		read[assignment.Origin] = true
	}
	for _, assignment := range f.opened.Values {
		if variable := earlier.Root.Variables[assignment.Name]; assignment.FromEnvironment() || variable != nil && variable.Default == nil {
			fallbacks = append(fallbacks, assignment)
		}
		if assignment.Value != nil && !read[assignment.Origin] {
			read[assignment.Origin] = true
			fromFiles = append(fromFiles, f.earlierValues(earlier, assignment.Origin)...)
		}
	}
	values := slices.Concat(fallbacks, earlier.Values, fromFiles)
	f.learnWrittenSecrets(earlier, values)
	return f.inputsOf(earlier, values), nil
}

// earlierValues reads a --var-file as it was. One that the earlier version lacks is taken to be unchanged.
func (f *family) earlierValues(earlier *config.Config, file string) []config.Assignment {
	if text, err := earlier.Files.ReadText(file); err == nil {
		return earlier.ReadValues(file, text)
	}
	return slices.DeleteFunc(slices.Clone(f.opened.Values), func(a config.Assignment) bool { return a.Origin != file })
}
