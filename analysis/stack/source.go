package stack

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display/secret"
	"planwalk/loader/config"
)

// Source gives the lines of a configuration file, a variable file or a template, cleared of secrets.
// They may hold control characters. It is nil if the file is not at hand.
func (a *Stack) Source(file string) []string {
	if lines, ok := a.sources.Load(file); ok {
		return lines.([]string)
	}
	text, ok := a.Config.Sources[file]
	if !ok && a.Elsewhere != nil {
		if lines := a.Elsewhere(file); lines != nil {
			return lines
		}
	}
	if !ok && a.Config.Files != nil && file != "" {
		read, err := a.Config.Files.Home().ReadText(file)
		text, ok = read, err == nil
	}
	if !ok {
		return nil
	}
	scrubbed := a.Secrets.Scrub(string(a.withoutSecretValues(file, text)))
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(scrubbed, "\r\n", "\n"), "\n"), "\n")
	a.sources.Store(file, lines)
	return lines
}

// withoutSecretValues blanks what is assigned to sensitive variables in a file. Searching for the value would miss
// a short one, or one that is written with escapes.
func (a *Stack) withoutSecretValues(file string, text []byte) []byte {
	if a.Secrets.Reveals() {
		return text
	}
	if a.isOutside(file) {
		return bytes.Repeat([]byte(secret.Placeholder+"\n"), bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n"))+1)
	}
	if first := a.firstUntrustedLine(file); first > 0 {
		return withoutValuesFrom(text, first)
	}
	var ranges []hcl.Range
	for _, expression := range a.sensitive() {
		if at := expression.Range(); at.Filename == file && at.CanSliceBytes(text) && !isBlank(a.Config.Text(at)) {
			ranges = append(ranges, at)
		}
	}
	slices.SortFunc(ranges, func(a, b hcl.Range) int { return a.Start.Byte - b.Start.Byte })
	var out bytes.Buffer
	done := 0
	for _, at := range ranges {
		if at.Start.Byte >= done {
			out.Write(text[done:at.Start.Byte])
			out.WriteString(secret.Placeholder + strings.Repeat("\n", bytes.Count(at.SliceBytes(text), []byte("\n"))))
			done = at.End.Byte
		}
	}
	out.Write(text[done:])
	return out.Bytes()
}

func (a *Stack) findSensitive() []config.Expression {
	expressions := slices.Concat(secretExpressions(a.Config, a.assigned, a.catalog), writtenCredentials(a.Config))
	for _, assignment := range a.assigned {
		if assignment.Value != nil && a.Config.Root.Variables[assignment.Name] == nil { // It may be a secret with a slip in its name.
			expressions = append(expressions, assignment.Value)
		}
	}
	return expressions
}

func isBlank(source string) bool { return slices.Contains([]string{"null", `""`, "[]", "{}"}, source) }

// firstUntrustedLine is the line of a faulty file from which on any value may be a secret, or zero. The parser's ranges
// do not hold past a fault, so in a variable file that is the first line that names a secret variable, and in a file of HCL
// the start of the first variable block, if any in it is declared a secret.
func (a *Stack) firstUntrustedLine(file string) int {
	text := a.Config.Sources[file]
	if a.Secrets.Reveals() || !slices.ContainsFunc(a.Config.Diagnostics, func(d *hcl.Diagnostic) bool {
		return d.Severity == hcl.DiagError && d.Subject != nil && d.Subject.Filename == file
	}) {
		return 0
	}
	var names []string
	if config.IsSource(file) {
		if a.Config.Broken && regexp.MustCompile(`(sensitive|ephemeral)"?\s*[=:]\s*true`).Match(text) {
			names = []string{"variable"}
		}
	} else {
		for name, variable := range a.Config.Root.Variables {
			if variable.IsSecret() {
				names = append(names, name)
			}
		}
	}
	first := 0
	for _, name := range names {
		if at := bytes.Index(text, []byte(name)); at >= 0 {
			line := 1 + bytes.Count(text[:at], []byte("\n"))
			first = min(cmp.Or(first, line), line)
		}
	}
	return first
}

func (a *Stack) hidesLine(file string, line int) bool {
	first := a.firstUntrustedLine(file)
	return first > 0 && line >= first || file != "" && a.isOutside(file)
}

// withoutValuesFrom leaves, of each line from the first on, only a block's header or the name that it assigns to.
func withoutValuesFrom(text []byte, first int) []byte {
	harmless := regexp.MustCompile(`^(\s*[\]\[{}(),]*\s*$|[a-z]+( "[\w-]+")+ *\{\s*$|\s*(sensitive|ephemeral) *= *true\s*$|[\w-]+ += *|\s+(default|type|description) *= *|\s*)`)
	lines := bytes.Split(text, []byte("\n"))
	for i := first - 1; i < len(lines); i++ {
		if kept := harmless.Find(lines[i]); len(kept) < len(lines[i]) {
			lines[i] = slices.Concat(kept, []byte(secret.Placeholder))
		}
	}
	return bytes.Join(lines, []byte("\n"))
}
