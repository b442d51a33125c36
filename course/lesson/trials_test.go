package lesson

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"planwalk/course/labtest"
	"planwalk/display"
	"planwalk/inspect/console"
	"planwalk/internal/must"
	"planwalk/model"
)

// probe is one thing that real Terraform is asked about a lesson: a kind of trial, its subject and its input.
type probe struct{ kind, about, input string }

func (p probe) String() string {
	return strings.Join(strings.Fields(p.kind+" "+p.about+" "+p.input), " ")
}

func probesOf(lesson *Lesson) (probes []probe) {
	for _, page := range lesson.Pages {
		if page.Exhibit != nil && page.Exhibit.Kind == "console" {
			for source := range strings.SplitSeq(page.Exhibit.Text, "\n") {
				probes = append(probes, probe{"value", "", source})
			}
		}
	}
	for _, r := range lesson.quiz.Questions {
		switch r.Kind {
		case "value", "sensitive", "valid", "accepted":
			for _, input := range r.Among {
				probes = append(probes, r.probe(strings.Join(r.About, ""), input))
			}
		case "provider-version", "module-version", "formatted":
			for _, about := range r.About {
				probes = append(probes, r.probe(about, ""))
			}
		}
	}
	return probes
}

func (r recipe) probe(about, input string) probe {
	switch r.Kind {
	case "value", "sensitive":
		return probe{"value", "", input}
	case "valid":
		return probe{r.Kind, r.In, input}
	case "accepted":
		return probe{r.Kind, about, input}
	}
	return probe{r.Kind, about, strings.Join(r.Among, " ")}
}

var installed = regexp.MustCompile(`(?:Installed acme/x v|acme/x/aws )(\S+)`)

// answer is what real Terraform makes of a probe.
func (p probe) answer(t *testing.T, lesson *Lesson) string {
	lab := labtest.New(t)
	if what, isVersion := strings.CutSuffix(p.kind, "-version"); isVersion {
		code, name := fmt.Sprintf("module \"x\" {\nsource = \"acme/x/aws\"\nversion = %q\n}\n", p.about), "acme/x/aws"
		if what == "provider" {
			code, name = fmt.Sprintf("terraform {\nrequired_providers {\nx = { source = \"acme/x\", version = %q }\n}\n}\n", p.about), "acme/x"
		}
		lab.Write("main.tf", []byte(code))
		return installed.FindStringSubmatch(must.Get(lab.Shell(fmt.Sprintf("publish_%s %s %s && terraform init", what, name, p.input))))[1]
	}
	lab.Install(must.Get(fs.Sub(lesson.folder, "after")))
	lab.Terraform("init")
	switch p.kind {
	case "formatted":
		lab.Terraform("fmt")
		return string(must.Get(os.ReadFile(filepath.Join(lab.Dir, p.about))))
	case "accepted":
		lab.Write("probe.auto.tfvars", []byte(p.about+" = "+p.input+"\n"))
	case "valid":
		dir := must.Get(lesson.Open(t.Context())).Config.Module(must.Get(model.ParseModule(p.about))).Dir
		lab.Write(filepath.Join(dir, "probe.tf"), []byte("output \"probe\" {\nvalue = "+p.input+"\nsensitive = true\n}\n"))
	default:
		return consoleSays(lab, p.input)
	}
	_, err := lab.Try("plan")
	return fmt.Sprint(err == nil)
}

// consoleSays gives a value as JSON, a type with no spaces, or else a word for what there is instead.
func consoleSays(lab *labtest.Lab, source string) string {
	isType := strings.HasPrefix(source, "type(")
	if !isType {
		source = "jsonencode(" + source + ")"
	}
	lab.Write("probe", []byte(source+"\n"))
	out, err := lab.Shell("terraform console -plan < probe")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	last, text := lines[len(lines)-1], ""
	switch {
	case err != nil:
		return "error"
	case isType:
		return strings.NewReplacer(",]", "]", ",}", "}", ":", "=").Replace(strings.Join(strings.Fields(out), ""))
	case json.Unmarshal([]byte(last), &text) == nil:
		return text
	}
	return last
}

func planwalkSays(answer *console.Answer) string {
	switch {
	case answer.Err != nil:
		return "error"
	case strings.HasPrefix(answer.Source, "type("):
		return strings.ReplaceAll(answer.Type, " ", "")
	case answer.Value.ContainsMarked():
		return "(sensitive value)"
	case !answer.Value.IsWhollyKnown():
		return answer.Lines(true)[0]
	}
	return string(display.JSON(answer.Value))
}

// compareTrials holds every option of every trial, and every expression on a page, against Terraform's answer.
func compareTrials(t *testing.T, lesson *Lesson, recorded map[string]string) {
	staged := must.Get(lesson.stage(t.Context(), scenario{}))
	root := console.Console{Stack: staged.Stack, In: model.ModuleTarget(model.Root)}
	for _, p := range probesOf(lesson) {
		if real, has := recorded[p.String()]; !has {
			t.Fatalf("%s is not recorded: record it again, as docs/development/course.md says", p)
		} else if p.kind == "value" && planwalkSays(root.Evaluate(p.input)) != real {
			t.Errorf("%s gives %s, and in Terraform %s", p.input, planwalkSays(root.Evaluate(p.input)), real)
		}
	}
	for _, r := range lesson.quiz.Questions {
		if trials[r.Kind] == nil {
			continue
		}
		for _, about := range subjectsOf(r) {
			question := must.Get(staged.follow(r, about))
			t.Log(question.Premise, question.Prompt)
			for _, option := range question.Options {
				text := strings.Trim(option.Text, "`")
				var holds bool
				switch real := recorded[r.probe(about, text).String()]; r.Kind {
				case "value":
					holds = planwalkSays(root.Evaluate(text)) == recorded[r.probe("", about).String()]
				case "sensitive":
					holds = real == "(sensitive value)"
				case "valid", "accepted":
					holds = real == "true"
				case "formatted":
					var line int
					_, _ = fmt.Sscanf(text, "line %d", &line)
					holds = strings.Split(real, "\n")[line-1] != staged.Source(about)[line-1]
				default:
					holds = real == text
				}
				if t.Log("   ", option.Right, option.Text, "·", question.Why(option)); option.Right != holds {
					t.Errorf("%s: Terraform disagrees that %s is %t", question.Prompt, option.Text, option.Right)
				}
			}
		}
	}
}

func subjectsOf(r recipe) []string {
	if r.subjects() == nil {
		return []string{""}
	}
	return slices.Clone(r.subjects())
}
