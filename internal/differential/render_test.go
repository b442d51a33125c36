package differential

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

func (it *item) address() string {
	return []string{"terraform_data.", "local.", "var.", "output.", "module."}[it.kind] + it.name
}

// keys spells the key of each instance as it ends an address.
func (it *item) keys() []string {
	if it.repetition == single {
		return []string{""}
	}
	keys := make([]string, it.size)
	for i := range keys {
		keys[i] = fmt.Sprintf("[%d]", i)
		if it.repetition == keyed {
			keys[i] = fmt.Sprintf(`["%c"]`, 'p'+it.first+i)
		}
	}
	return keys
}

func render(root *module) map[string]string {
	files := map[string]string{}
	root.render(".", files)
	for _, it := range root.items {
		if it.kind == variable {
			files["terraform.tfvars"] += fmt.Sprintf("%s = \"%s.%d\"\n", it.name, it.name, it.input.version)
		}
	}
	return files
}

func (m *module) render(dir string, files map[string]string) {
	var blocks []string
	for i, it := range m.items {
		blocks = append(blocks, scope{m, i}.block(it))
		if it.kind == call {
			it.child.render(path.Join(dir, fmt.Sprint("m", it.id)), files)
		}
	}
	files[path.Join(dir, "main.tf")] = strings.Join(append(blocks, m.history...), "\n\n") + "\n"
}

// scope is a position in a module.
type scope struct {
	module *module
	at     int
}

func (s scope) block(it *item) string {
	switch it.kind {
	case local:
		return block("locals", it.name+" = "+s.value(it.input))
	case variable:
		return block(fmt.Sprintf("variable %q", it.name), "type = string", s.condition("validation", it.conditions, it.address()))
	case output:
		return block(fmt.Sprintf("output %q", it.name), "value = "+s.value(it.input), s.list("depends_on", it.dependsOn, dependency))
	case call:
		lines := []string{fmt.Sprintf(`source = "./m%d"`, it.id), s.repetition(it), s.list("depends_on", it.dependsOn, dependency)}
		for _, inner := range it.child.items {
			if inner.kind == variable {
				lines = append(lines, inner.name+" = "+s.value(inner.input))
			}
		}
		return block(fmt.Sprintf("module %q", it.name), lines...)
	}
	return block(fmt.Sprintf(`resource "terraform_data" %q`, it.name),
		s.repetition(it), "input = "+s.value(it.input), "triggers_replace = "+s.value(it.trigger),
		s.list("depends_on", it.dependsOn, dependency), s.lifecycle(it), s.provisioner(it))
}

// block is empty if all of its lines are.
func block(header string, lines ...string) string {
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	if len(lines) == 0 {
		return ""
	}
	return header + " {\n  " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n  ") + "\n}"
}

func (s scope) lifecycle(it *item) string {
	lines := []string{s.list("replace_triggered_by", it.triggeredBy, trigger), s.condition("precondition", it.conditions, `"set"`)}
	if it.createFirst != nil {
		lines = append(lines, fmt.Sprint("create_before_destroy = ", *it.createFirst))
	}
	if it.ignore != "" {
		lines = append(lines, "ignore_changes = "+it.ignore)
	}
	return block("lifecycle", lines...)
}

func (s scope) provisioner(it *item) string {
	reads := s.spell(it.provisions, s.read)
	if len(reads) == 0 {
		return ""
	}
	return block(`provisioner "local-exec"`, `command = "exit 0"`, "environment = { V = md5("+reads[0]+") }")
}

func (s scope) condition(header string, links []link, subject string) string {
	reads := s.spell(links, s.read)
	if len(reads) == 0 {
		return ""
	}
	return block(header, fmt.Sprintf(`condition = %s != "" || %s != ""`, subject, reads[0]), `error_message = "Never."`)
}

func (s scope) repetition(it *item) string {
	// Reading only the length of another block makes an edge and leaves the number of instances alone.
	zero := strings.Join(s.spell(it.repeatOn, func(target *item, _ link) string {
		if target.repetition == single {
			return ""
		}
		return " + 0 * length(" + target.address() + ")"
	}), "")
	switch it.repetition {
	case counted:
		return fmt.Sprintf("count = %d%s", it.size, zero)
	case keyed:
		return fmt.Sprintf(`for_each = toset(slice(["p", "q", "r", "s"], %d, %d%s))`, it.first, it.first+it.size, zero)
	}
	return ""
}

func (s scope) value(v value) string {
	parts := append([]string{fmt.Sprintf(`"c%d"`, v.version)}, s.spell(v.links, s.read)...)
	if len(parts) == 1 {
		return parts[0]
	}
	return `join("-", [` + strings.Join(parts, ", ") + "])"
}

func (s scope) list(argument string, links []link, spell func(*item, link) string) string {
	if names := s.spell(links, spell); len(names) > 0 {
		return argument + " = [" + strings.Join(names, ", ") + "]"
	}
	return ""
}

func (s scope) spell(links []link, spell func(*item, link) string) []string {
	var texts []string
	for _, l := range links {
		at := slices.IndexFunc(s.module.items, func(it *item) bool { return it.id == l.target })
		if at < 0 || at >= s.at && !l.forward || s.module.items[at].kind == output {
			continue
		}
		if text := spell(s.module.items[at], l); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// read spells a string that comes from the target.
func (s scope) read(target *item, l link) string {
	if target.kind == local || target.kind == variable {
		return target.address()
	}
	member, keys := target.member(l), target.keys()
	switch form := l.form % 5; {
	case target.kind == call && form == 4:
		return "md5(jsonencode(" + target.address() + "))"
	case target.repetition == single:
		return target.address() + member
	case len(keys) > 0 && form < 2:
		return target.address() + keys[l.pick%len(keys)] + member
	case len(keys) > 0 && form == 2:
		return target.address() + s.computedKey(target, keys[l.pick%len(keys)]) + member
	case target.repetition == counted:
		return `join("", ` + target.address() + "[*]" + member + ")"
	}
	return `join("", [for one in ` + target.address() + " : one" + member + "])"
}

func (s scope) computedKey(target *item, literal string) string {
	switch key := strings.Trim(literal, "[]"); {
	case target.repetition == keyed:
		return "[lower(" + key + ")]"
	case s.module.items[s.at].repetition == counted:
		return fmt.Sprintf("[count.index %% %d]", target.size)
	default:
		return "[abs(" + key + ")]"
	}
}

func (it *item) member(l link) string {
	members := []string{".id", ".id", ".output"}
	if it.kind == call {
		members = nil
		for _, inner := range it.child.items {
			if inner.kind == output {
				members = append(members, "."+inner.name)
			}
		}
	}
	return members[l.pick/3%len(members)]
}

func dependency(target *item, l link) string {
	switch keys := target.keys(); {
	case target.kind != resource && target.kind != call:
		return ""
	case len(keys) > 0 && l.form%3 == 0:
		return target.address() + keys[l.pick%len(keys)]
	}
	return target.address()
}

func trigger(target *item, l link) string {
	switch keys := target.keys(); {
	case target.kind != resource || len(keys) == 0:
		return ""
	case l.form%3 == 1:
		return target.address() + keys[l.pick%len(keys)] + target.member(l)
	}
	return dependency(target, l)
}
