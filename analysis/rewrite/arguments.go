package rewrite

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// Argument is something that a block says, or could say.
type Argument struct {
	Name string
	// Shown is its expression on one line, fit to show. It is empty if the argument is not written.
	Shown string
	// Editable is the expression to start typing from. It is empty for a secret, and for one of several lines.
	Editable string
	Secret   bool
}

// Arguments lists what a block says, and then what else it could: count, and the arguments of its schema or its module's variables.
// The schema may be nil.
func Arguments(s *stack.Stack, block model.Target, schema *catalog.Schema) []Argument {
	var arguments []Argument
	for _, w := range writtenIn(s.Config, block) {
		arguments = append(arguments, describe(s, w))
	}
	could := func(name string, isSecret bool) {
		at := slices.IndexFunc(arguments, func(a Argument) bool { return a.Name == name })
		if isSecret = isSecret && !s.Secrets.Reveals(); at < 0 {
			arguments = append(arguments, Argument{Name: name, Secret: isSecret})
		} else if isSecret && arguments[at].Editable != "" {
			arguments[at].Secret = true // It reads a secret by name, and a new one may be typed.
		}
	}
	if _, repetition := partsOf(s.Config, block); repetition == (config.Repetition{}) {
		could("count", false)
	}
	if module := s.Config.Module(block.Module); block.IsModule && module != nil {
		for name, variable := range config.ByName(module.Variables) {
			could(name, variable.IsSecret())
		}
	} else if !block.IsModule && schema != nil {
		for name, field := range config.ByName(schema.Fields) {
			if field.Block == nil && (field.Required || field.Optional) && name != "id" {
				could(name, field.Sensitive || field.WriteOnly)
			}
		}
	}
	return arguments
}

// Find is one of Arguments. If there is none of that name, it is taken to be not written.
func Find(s *stack.Stack, block model.Target, schema *catalog.Schema, name string) Argument {
	for _, argument := range Arguments(s, block, schema) {
		if argument.Name == name {
			return argument
		}
	}
	return Argument{Name: name}
}

func describe(s *stack.Stack, w written) Argument {
	if holdsSecret(s, w.at) {
		return Argument{Name: w.name, Shown: display.Sensitive, Secret: true}
	}
	text := s.Config.Text(w.at)
	argument := Argument{Name: w.name, Shown: display.Safe(text), Editable: text}
	if strings.Contains(text, "\n") {
		argument.Shown, argument.Editable = display.Safe(strings.Join(strings.Fields(text), " ")), ""
	}
	return argument
}

// holdsSecret reports whether the source pane would hide anything on the lines of a range.
func holdsSecret(s *stack.Stack, at hcl.Range) bool {
	shown, text := s.Source(at.Filename), s.Config.Text(at)
	if at.Start.Line < 1 || at.End.Line > len(shown) || s.Secrets.Scrub(text) != text {
		return true
	}
	return !strings.Contains(strings.Join(shown[at.Start.Line-1:at.End.Line], "\n"), strings.ReplaceAll(text, "\r\n", "\n"))
}

// Words spells a rewrite that a stack has been made with, fit to show.
func (r Rewrite) Words(s *stack.Stack, schema *catalog.Schema) string {
	const widest = 60
	argument, name := Find(s, r.Block, schema, r.Name), s.Text(r.Block.String()+"."+r.Name)
	switch {
	case argument.Shown == "":
		return name + " (no longer configured)"
	case argument.Secret:
		return name + " = " + display.Sensitive
	}
	return name + " = " + display.Truncate(argument.Shown, widest)
}
