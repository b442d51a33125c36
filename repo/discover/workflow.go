package discover

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
	"go.yaml.in/yaml/v3"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/repo/terragrunt"
)

// workflow follows the steps by which Atlantis plans a project, and notes what they pass to the engine. Their commands are only read.
type workflow struct {
	spec *Spec
	tree *files.Tree
	// variables are those of the environment, as far as the steps have set them. A value may hold unknownText.
	variables map[string]string
	// ran holds the commands so far, besides the engine's. They may have written files.
	ran [][]string
}

// Value is what a workflow gives a variable.
type Value struct {
	Name, Text string
	// Outranks is the number of variable files that it comes after. It is -1 for a TF_VAR_, which even terraform.tfvars outranks.
	Outranks int
}

// unknownText stands for the value of a variable that is not known. No argument can hold it.
const unknownText = "\x00"

// atlantisStep is what stands under the name of a step, unless that is a command alone.
type atlantisStep struct {
	Name, Value, Command string
	ExtraArgs            []string `yaml:"extra_args"`
}

func (w *workflow) follow(steps []yaml.Node) {
	if steps == nil {
		w.step("plan", atlantisStep{})
	}
	for _, node := range steps {
		var kind string
		var parts map[string]yaml.Node
		if node.Decode(&kind) == nil {
			w.step(kind, atlantisStep{})
		} else if node.Decode(&parts) == nil {
			for kind, part := range config.ByName(parts) {
				var step atlantisStep
				if part.Decode(&step.Command) == nil || part.Decode(&step) == nil {
					w.step(kind, step)
				}
			}
		}
	}
}

func (w *workflow) step(kind string, step atlantisStep) {
	switch kind {
	case "env":
		if step.Value == "" {
			step.Value = w.outputOf(step.Command)
		}
		w.variables[step.Name] = step.Value
	case "multienv":
		for entry := range strings.SplitSeq(w.outputOf(step.Command), ",") {
			if name, text, sets := strings.Cut(entry, "="); sets {
				w.variables[name] = text
			}
		}
	case "run":
		for _, command := range commandsIn(step.Command) {
			w.run(command)
		}
	case "init", "plan":
		words, _ := shellwords.Parse(strings.Join(step.ExtraArgs, " ")) // Atlantis hands them to a shell.
		w.pass(kind, w.expandAll(words))
		automatic := path.Join(w.spec.Dir, "env", w.spec.Workspace+".tfvars") // Its own plan step passes this one unasked, and last.
		if _, err := w.tree.Stat(automatic); err == nil && kind == "plan" && !slices.Equal(w.spec.VarFiles[max(0, len(w.spec.VarFiles)-1):], []string{automatic}) {
			w.spec.VarFiles = append(w.spec.VarFiles, automatic)
		}
	}
}

// outputOf knows what echo prints, and nothing of any other command.
func (w *workflow) outputOf(script string) string {
	if commands := commandsIn(script); len(commands) == 1 && commands[0][0] == "echo" {
		return strings.Join(w.expandAll(slices.DeleteFunc(commands[0][1:], func(word string) bool { return word == "-n" })), " ")
	}
	for _, command := range commandsIn(script) {
		w.ran = append(w.ran, w.expandAll(command))
	}
	return unknownText
}

// commandsIn splits a script into its simple commands, and those into words.
func commandsIn(script string) (commands [][]string) {
	for line := range strings.Lines(strings.ReplaceAll(script, "\\\n", " ")) {
		for rest := []rune(line); len(rest) > 0 && !strings.HasPrefix(strings.TrimSpace(string(rest)), "#"); {
			parser := shellwords.NewParser()
			words, err := parser.Parse(string(rest))
			if len(words) > 0 {
				commands = append(commands, words)
			}
			if err != nil || parser.Position < 0 {
				break
			}
			rest = rest[min(parser.Position+1, len(rest)):]
		}
	}
	return commands
}

var shellAssignment = regexp.MustCompile(`(?s)^([A-Za-z_]\w*)=(.*)$`)

func (w *workflow) run(words []string) {
	for ; len(words) > 0 && (words[0] == "export" || words[0] == "env" || shellAssignment.MatchString(words[0])); words = words[1:] {
		if parts := shellAssignment.FindStringSubmatch(words[0]); parts != nil {
			w.variables[parts[1]] = w.expand(parts[2])
		}
	}
	if len(words) == 0 {
		return
	}
	words = w.expandAll(words)
	at := slices.IndexFunc(words, func(word string) bool { return word == "plan" || word == "init" || word == "workspace" })
	switch {
	case at > 0 && words[at] == "workspace":
		if name := words[len(words)-1]; len(words) > at+2 && words[at+1] == "select" && !strings.Contains(name, unknownText) {
			w.spec.Workspace = name
		}
	case at > 0:
		if strings.HasPrefix(path.Base(words[0]), string(model.Tofu)) {
			w.spec.engine = model.Tofu
		}
		w.pass(words[at], words)
	case len(words) > 0 && (strings.Contains(words[0], "/") || path.Ext(words[0]) == ".sh"): // A script may hand its arguments on.
		w.takeArguments(words)
		w.ran = append(w.ran, words)
	default:
		w.ran = append(w.ran, words)
	}
}

// expand puts in the values of $NAME, ${NAME} and ${NAME:-FALLBACK}.
func (w *workflow) expand(word string) string {
	if strings.Contains(word, "$(") || strings.Contains(word, "`") {
		name, _, _ := strings.Cut(word, "$(")
		name, _, _ = strings.Cut(name, "`")
		word = name + unknownText
	}
	return os.Expand(word, func(name string) string {
		name, fallback, _ := strings.Cut(name, ":-")
		if text, set := w.variables[name]; !set {
			return unknownText
		} else if text != "" {
			return text
		}
		return fallback
	})
}

// expandAll splits a variable that stands alone and holds flags, as a shell does.
func (w *workflow) expandAll(words []string) (expanded []string) {
	for _, word := range words {
		if text := w.expand(word); strings.HasPrefix(word, "$") && strings.HasPrefix(text, "-") {
			expanded = append(expanded, strings.Fields(text)...)
		} else {
			expanded = append(expanded, text)
		}
	}
	return expanded
}

// pass notes all that one command of the engine gets.
func (w *workflow) pass(command string, words []string) {
	w.spec.commands = w.ran
	if name, set := w.variables["TF_WORKSPACE"]; set && !strings.Contains(name, unknownText) {
		w.spec.Workspace = name
	}
	for key, text := range config.ByName(w.variables) {
		if name, isVariable := strings.CutPrefix(key, "TF_VAR_"); isVariable && command == "plan" && w.isKnown(key, text) {
			w.spec.Values = append(w.spec.Values, Value{name, text, -1})
		}
	}
	for _, key := range []string{"TF_CLI_ARGS_" + command, "TF_CLI_ARGS"} {
		added, _ := shellwords.Parse(w.variables[key])
		w.takeArguments(added)
	}
	w.takeArguments(words)
}

func (w *workflow) isKnown(subject, text string) bool {
	if strings.Contains(text, unknownText) {
		w.spec.unknown = append(w.spec.unknown, subject)
	}
	return !strings.Contains(text, unknownText)
}

func (w *workflow) takeArguments(words []string) {
	s := w.spec
	for i, word := range words {
		flag, text, attached := strings.Cut(strings.TrimLeft(word, "-"), "=")
		if !attached && i+1 < len(words) {
			text = words[i+1]
		}
		name, raw, assigns := strings.Cut(text, "=")
		switch {
		case !strings.HasPrefix(word, "-"):
		case flag == "var-file" && w.isKnown("a -var-file", text):
			if _, err := w.tree.Stat(from(s.Dir, text)); w.ran != nil && err != nil || path.IsAbs(text) { // A step writes it, or it is on the server.
				w.spec.unknown = append(w.spec.unknown, "-var-file="+text)
			} else {
				s.VarFiles = append(s.VarFiles, from(s.Dir, text))
			}
		case flag == "var" && assigns && w.isKnown("-var "+strings.ReplaceAll(name, unknownText, ""), text):
			s.Values = append(s.Values, Value{name, raw, len(s.VarFiles)})
		case flag == "backend-config" && assigns:
			s.BackendValues = append(s.BackendValues, text)
		case flag == "backend-config" && w.isKnown("a -backend-config", text):
			s.BackendFiles = append(s.BackendFiles, from(s.Dir, text))
		}
	}
}

// unreadSteps are the parts of a workflow whose effect is not known. They hide nothing while its commands, and the files that those name, are as they were.
func (s Spec) unreadSteps(tree *files.Tree) (parts []terragrunt.Unread) {
	digest := sha256.New()
	for _, word := range slices.Concat(s.commands...) {
		content, _ := tree.ReadFile(word)
		_, _ = fmt.Fprintf(digest, "%q %q", word, content)
	}
	part := func(subject, detail string) terragrunt.Unread {
		gap := model.Gap{Kind: model.GapCommand, Subject: subject, Detail: detail, Next: "The plan that Atlantis makes has it."}
		return terragrunt.Unread{Gap: gap, Digest: sha256.Sum256(digest.Sum([]byte(subject)))}
	}
	for _, subject := range slices.Compact(slices.Sorted(slices.Values(s.unknown))) {
		parts = append(parts, part(subject, "only Atlantis has its value, so it is left out"))
	}
	if s.commands != nil && parts == nil {
		parts = append(parts, part("its workflow", "planwalk runs no command, so what that does before the plan is not known"))
		parts[0].OnlyIfEdited = true
	}
	return parts
}
