package terragrunt

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// assigning gathers the values of a root module's variables.
type assigning struct {
	r *reader
	c *config.Config
}

// assign gives the root module its values. In order of rising precedence, they come from inputs, the environment, env_vars,
// terraform.tfvars, the inputs that are null, *.auto.tfvars, TF_CLI_ARGS_plan, TF_CLI_ARGS and the arguments.
func (u *Unit) assign(f *file, c *config.Config) {
	r, pieces := f.r, piecesOf(f)
	a := assigning{r, c}
	var inputs, nulls, flags, fromEnvironment []config.Assignment
	for name := range config.ByName(c.Root.Variables) {
		value, passing := input(f, pieces, name)
		_, overridden := r.site.getenv("TF_VAR_" + name)
		switch {
		case value == nil:
		case r.value(value).IsNull() && (passing.If == nil || r.is(passing.If, cty.True)): // Terragrunt writes these to a variable file.
			nulls = append(nulls, a.pass(name, value, passing)...)
		case !overridden:
			inputs = append(inputs, a.pass(name, value, passing)...)
		}
	}
	environment := map[string]config.Expression{}
	for _, extra := range namedBlocks(f, "extra_arguments") {
		field, subject := extra.in.blockFields(extra.Block), "extra_arguments "+model.Quote(label(extra.Block))
		if commands, _ := r.texts(field("commands")); !slices.Contains(commands, "plan") && !slices.Contains(commands, "apply") {
			continue
		}
		written := field("env_vars")
		if !r.value(written).IsKnown() {
			r.leaveUnread(model.GapVariableFile, subject, "its env_vars are not known, so a variable may lack its value", written)
		}
		for key := range eval.AttributesOf(r.value(written)) {
			environment[key] = objectFields(written)(key)
		}
		for _, kind := range []string{"arguments", "required_var_files", "optional_var_files"} {
			flags = append(flags, a.fromWords(subject, kind, field(kind))...)
		}
	}
	for key, value := range config.ByName(environment) {
		switch name, isVariable := strings.CutPrefix(key, "TF_VAR_"); {
		case isVariable:
			inputs = append(inputs, a.pass(name, value, config.Passing{})...)
		case key == "TF_WORKSPACE":
			var known bool
			if u.Workspace, known = r.text(value); !known {
				r.leaveUnread(model.GapVariableFile, key, "the workspace that it names is not known", value)
			}
		case !strings.HasPrefix(key, "TF_"):
			r.noteCredentials("env_vars."+key, value)
		}
	}
	for _, key := range []string{"TF_CLI_ARGS_apply", "TF_CLI_ARGS_plan", "TF_CLI_ARGS"} {
		if value := environment[key]; value != nil {
			fromEnvironment = append(fromEnvironment, a.fromWords(key, "arguments", r.calling(key, value.Range(), onTexts(1, 1, splitWords), value))...)
		}
	}
	automatic := slices.IndexFunc(c.Values, func(one config.Assignment) bool { return !strings.HasPrefix(path.Base(one.Origin), "terraform.tfvars") })
	if automatic < 0 {
		automatic = len(c.Values)
	}
	c.Values = slices.Concat(inputs, c.Values[:automatic], nulls, c.Values[automatic:], fromEnvironment, flags)
}

// pass gives nothing for a variable that the root module does not declare.
func (a assigning) pass(name string, value config.Expression, passing config.Passing) []config.Assignment {
	if a.c.Root.Variables[name] == nil {
		return nil
	}
	a.r.wrapper.Passed[value] = passing
	return []config.Assignment{{Name: name, Value: value, Origin: value.Range().Filename, Range: value.Range()}}
}

// unfollowed gives the flags of a plan that a prediction does not follow, each with what it may add to one.
var unfollowed = map[string]model.Verbs{
	"destroy": model.Deletes, "replace": model.Replaces, "state": model.AnyVerb,
	"target": 0, "target-file": 0, "exclude": 0, "exclude-file": 0, "refresh-only": 0,
}

// fromWords reads a list of arguments or of variable files, which may be nil.
func (a assigning) fromWords(subject, kind string, written config.Expression) (values []config.Assignment) {
	r, c := a.r, a.c
	words, whole := r.texts(written)
	if !whole {
		r.leaveUnread(model.GapVariableFile, subject, "not all of its "+kind+" are known, so a variable may lack its value", written)
	}
	for flag, text := range flagsAmong(words, kind) {
		switch hides, isUnfollowed := unfollowed[flag]; {
		case isUnfollowed && text != "false":
			r.leaveUnread(model.GapCommand, "-"+flag+" in "+subject, "a prediction does not follow it", written).gap.Hides = hides
		case flag == "var":
			name, _, _ := strings.Cut(text, "=")
			values = append(values, a.pass(name, r.calling("var", written.Range(), flagValue, written, literal(cty.StringVal(name), written.Range())), config.Passing{})...)
		case flag == "var-file":
			if content, err := c.Files.ReadText(text); err == nil {
				values = append(values, c.ReadValues(c.Files.Origin(text), content)...)
			} else if kind != "optional_var_files" && c.Root.Calls[SourceCall] == nil {
				r.fail(written.Range(), "Variable file cannot be read", "There is no %s where the engine runs.", c.Files.Origin(text))
			}
		}
	}
	return values
}

func splitWords(args []string) (cty.Value, error) {
	words, err := shellwords.Parse(args[0])
	if len(words) == 0 {
		return cty.EmptyTupleVal, err
	}
	return listOf(words), err
}

// flagsAmong yields each flag among some arguments with its value or else the next argument, or -var-file for each of a list of files.
func flagsAmong(words []string, kind string) iter.Seq2[string, string] {
	return func(yield func(flag, text string) bool) {
		for i, word := range words {
			flag, text, attached := strings.Cut(strings.TrimLeft(word, "-"), "=")
			switch {
			case kind != "arguments":
				flag, text = "var-file", word
			case !strings.HasPrefix(word, "-"):
				continue
			case !attached && i+1 < len(words):
				text = words[i+1]
			}
			if !yield(flag, text) {
				return
			}
		}
	}
}

// flagValue gives what a list of arguments sets a variable to.
func flagValue(args []cty.Value) (value cty.Value, err error) {
	var words []string
	for _, element := range model.Elements(args[0]) {
		word, _ := model.TextOf(element)
		words = append(words, word)
	}
	err = fmt.Errorf("no argument sets %s", args[1].AsString())
	for flag, text := range flagsAmong(words, "arguments") {
		if given, sets := strings.CutPrefix(text, args[1].AsString()+"="); sets && flag == "var" {
			value, err = cty.StringVal(given), nil
		}
	}
	return value, err
}

// noteCredentials leaves unread a setting that only the providers get, and that may point them at another account or region.
func (r *reader) noteCredentials(subject string, value config.Expression) {
	r.leaveUnread(model.GapCommand, subject, "what the providers make of it is not known", value).onlyIfEdited = true
}
