package console

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"planwalk/eval"
	"planwalk/model"
)

// Complete extends the name at the end of some text as far as it is sure, and lists the ways in which it could go on.
func (c Console) Complete(text string) (completed string, choices []string) {
	word := regexp.MustCompile(`([A-Za-z_][\w-]*(\[[^\[\]]*\])*\.)*[\w:-]*$`).FindString(text)
	dot := strings.LastIndex(word, ".")
	owner, begun := word[:max(0, dot)], word[dot+1:]
	choices = c.declared(owner)
	if choices == nil {
		if value := c.Evaluate(owner).Value; !value.IsMarked() {
			for key := range model.Elements(value) {
				if name, isName := key.Name(); isName && name != model.OpenAttribute {
					choices = append(choices, name)
				}
			}
		}
	}
	choices = slices.DeleteFunc(choices, func(name string) bool { return !strings.HasPrefix(name, begun) || c.Stack.Text(name) != name })
	slices.Sort(choices)
	if choices = slices.Compact(choices); len(choices) == 0 {
		return text, nil
	}
	shared, last := []rune(choices[0]), choices[len(choices)-1]
	for !strings.HasPrefix(last, string(shared)) {
		shared = shared[:len(shared)-1]
	}
	return text + string(shared)[len(begun):], choices
}

// declared lists the next parts of the names that start with owner, such as "var" or "data.aws_ami".
func (c Console) declared(owner string) (next []string) {
	names := []string{"path.module", "path.root", "path.cwd", "terraform.workspace"}
	module := c.Stack.Config.Module(c.In.Module)
	if module == nil {
		return nil
	}
	for prefix, declared := range map[string][]string{
		"var.": slices.Collect(maps.Keys(module.Variables)), "local.": slices.Collect(maps.Keys(module.Locals)), "module.": slices.Collect(maps.Keys(module.Calls)),
	} {
		for _, name := range declared {
			names = append(names, prefix+name)
		}
	}
	for name := range module.Resources {
		names = append(names, name.String())
	}
	if block := module.Resources[c.In.ResourceName]; block != nil {
		if names = append(names, "self"); block.Count != nil {
			names = append(names, "count.index")
		} else if block.ForEach != nil {
			names = append(names, "each.key", "each.value")
		}
	}
	if owner != "" {
		owner += "."
	} else {
		c.Stack.Evaluate(func(snapshot *eval.Snapshot) {
			for _, function := range append(snapshot.Functions.Names(), "type") {
				next = append(next, function+"(")
			}
		})
	}
	for _, name := range names {
		if rest, within := strings.CutPrefix(name, owner); within {
			next = append(next, strings.SplitAfter(rest, ".")[0])
		}
	}
	return next
}
