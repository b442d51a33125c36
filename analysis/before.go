package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// namedBefore reads the configuration that --before names.
func (f *shared) namedBefore() (eval.Inputs, error) {
	if f.options.Before == "" || f.options.Neighbours != nil {
		return f.earlierInputs(f.opened.Before)
	}
	tree, release, err := loader.Earlier(f.ctx, cmp.Or(f.opened.Dir, "."), f.options.Before)
	if err != nil {
		return eval.Inputs{}, err
	}
	f.releaseLater(release)
	inputs, err := f.earlierInputs(tree)
	if err != nil {
		return eval.Inputs{}, fmt.Errorf("--before %s: %w", f.options.Before, err)
	}
	return inputs, nil
}

// earlierInputs reads an earlier version of the configuration. Its variables take their values from its own files,
// its copy of each --var-file, and the environment. A --var is the change that is being tried, so it counts
// only for a variable that would otherwise have no value.
func (f *shared) earlierInputs(tree *files.Tree) (eval.Inputs, error) {
	earlier, err := f.opened.LoadVersion(tree)
	if errors.Is(err, config.ErrNoFiles) {
		earlier, err = &config.Config{Root: config.NewModule("."), Engine: f.opened.Engine, Files: tree, Sources: map[string][]byte{}}, nil
	}
	if err != nil {
		return eval.Inputs{}, err
	}
	if earlier.Broken {
		first := earlier.Diagnostics.Errs()[0].(*hcl.Diagnostic) //nolint:errorlint // Errs gives the diagnostics themselves.
		// Its detail may quote a secret, and which variables are secrets is not known of a file that cannot be read.
		return eval.Inputs{}, fmt.Errorf("%s: %s", display.Location(*first.Subject), first.Summary)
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
		if strings.HasPrefix(assignment.Origin, "TF_CLI_ARGS") {
			fromFiles = append(fromFiles, assignment)
		}
		if assignment.Value != nil && !read[assignment.Origin] {
			read[assignment.Origin] = true
			fromFiles = append(fromFiles, f.earlierValues(earlier, assignment.Origin)...)
		}
	}
	values := slices.Concat(fallbacks, earlier.Values, fromFiles)
	if earlier, err = earlier.Under(values); err != nil {
		return eval.Inputs{}, err
	}
	stack.LearnWrittenSecrets(f.ctx, f.inputsOf(earlier, values), secret.Earlier)
	return f.inputsOf(earlier, values), nil
}

// earlierValues reads a --var-file as it was. One that lies outside the configuration and its repository has no earlier version.
func (f *shared) earlierValues(earlier *config.Config, file string) []config.Assignment {
	if text, err := earlier.Files.ReadText(file); err == nil {
		return earlier.ReadValues(file, text)
	}
	return slices.DeleteFunc(slices.Clone(f.opened.Values), func(a config.Assignment) bool { return a.Origin != file || belongsTo(earlier, file) })
}

func belongsTo(version *config.Config, file string) bool {
	return version.Files.IsVersioned() || filepath.IsLocal(file)
}

// earlierGaps finds the variable files of which an earlier version has no copy of its own.
func (f *shared) earlierGaps(earlier *config.Config) (found []model.Gap) {
	if earlier == f.opened.Config || len(earlier.Root.Variables) == 0 {
		return nil
	}
	seen := map[string]bool{}
	for _, assignment := range f.opened.Values {
		file := assignment.Origin
		if assignment.Value == nil || seen[file] || earlier.Root.Variables[assignment.Name] == nil {
			continue
		}
		seen[file] = true
		gap := model.Gap{Kind: model.GapEarlier, Subject: file, Next: "Give the state with --state, or a --before folder that holds it as it was."}
		_, err := earlier.Files.ReadText(file)
		switch automatic := slices.Contains(f.opened.Config.Values, assignment); {
		case err == nil && earlier.Files.StandsIn(file): // No commit can change it, so it hides nothing of this one.
			gap.Detail = "git does not track it, so it is taken to be as it is now"
		case err != nil && !automatic && belongsTo(earlier, file):
			gap.Detail, gap.Hides = "the earlier configuration has no such file, so the values that were applied are not known", model.AnyVerb
		default:
			continue
		}
		found = append(found, gap)
	}
	return found
}

// learnSecrets collects what an input marks as sensitive. Evaluation adds what it meets.
func (f *shared) learnSecrets(input *loader.Input) {
	if input.Plan != nil {
		f.secrets.Add(input.Plan.Secrets...)
		for name, value := range input.Plan.Variables {
			if variable := input.Config.Root.Variables[name]; variable != nil && variable.IsSecret() {
				f.secrets.AddMarked(value.Mark(model.Sensitive))
			}
		}
	}
	if input.State != nil {
		f.secrets.Add(input.State.Secrets...)
	}
	stack.LearnWrittenSecrets(f.ctx, f.inputsOf(input.Config, input.Values), secret.Current)
	f.secrets.SetCode(secret.Planned, func() secret.Code { return stack.NamesIn(input.Plan, input.State) })
	f.secrets.Inherit(f.options.Posted)
}
