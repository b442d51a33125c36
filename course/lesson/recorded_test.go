package lesson

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"planwalk/assets"
	"planwalk/course/labtest"
	"planwalk/display"
	"planwalk/internal/must"
	"planwalk/loader/config"
)

// recording is what real Terraform did with one lesson.
type recording struct {
	Terraform string `json:"terraform"`
	// Digest is of the configuration that was recorded.
	Digest    string            `json:"digest"`
	Scenarios map[string]*facts `json:"scenarios"`
	Probes    map[string]string `json:"probes,omitempty"`
}

type facts struct {
	Errors       []string            `json:"errors,omitempty"`
	Actions      map[string]string   `json:"actions,omitempty"`
	Unknown      []string            `json:"unknown,omitempty"`
	Providers    map[string]string   `json:"providers,omitempty"`
	Waits        map[string][]string `json:"waits,omitempty"`
	Started      []string            `json:"started,omitempty"`
	Provisioners []string            `json:"provisioners,omitempty"`
}

var builtin = sync.OnceValue(func() []*Lesson { return must.Get(Read(assets.Lessons())) })

func recordingFile(lesson *Lesson) string { return "testdata/recorded/" + lesson.ID + ".json" }

func label(s scenario) string {
	var words []string
	for name, value := range config.ByName(s.set) {
		words = append(words, name+" = "+display.Value(value))
	}
	if s.replace != "" {
		words = append(words, "replace "+s.replace)
	}
	if s.destroy {
		words = append(words, "destroy")
	}
	if s.fail != "" {
		words = append(words, "fail "+s.fail)
	}
	return strings.Join(words, ", ")
}

// holds is Terraform's answer to one option.
func (f *facts) holds(kind, about, fail, option string) bool {
	actions := f.Actions[option]
	switch kind {
	case "addresses":
		return actions != "" && actions != "delete"
	case "replaced":
		return strings.Contains(actions, ",")
	case "created", "updated", "destroyed", "deferred":
		return actions == map[string]string{"created": "create", "updated": "update", "destroyed": "delete", "deferred": "read"}[kind]
	case "unknown":
		return slices.Contains(f.Unknown, about+"."+option)
	case "provider":
		return f.Providers[option] == about
	case "errors":
		return slices.ContainsFunc(f.Errors, func(fault string) bool { return strings.Fields(fault)[0] == strings.Fields(option)[0] })
	case "waits":
		return slices.Contains(f.Waits[about], option)
	case "together":
		return !slices.Contains(f.Waits[about], option) && !slices.Contains(f.Waits[option], about)
	case "skipped":
		if f.Started != nil {
			return !slices.Contains(f.Started, option)
		}
		return slices.Contains(f.Waits[option], fail)
	}
	return slices.Contains(f.Provisioners, option)
}

func TestLessonsAgreeWithTerraform(t *testing.T) {
	for _, lesson := range builtin() {
		t.Run(lesson.ID, func(t *testing.T) {
			if !isPredicted(lesson) {
				return
			}
			var recorded recording
			text, err := os.ReadFile(recordingFile(lesson))
			must.Succeed(t, err)
			must.Succeed(t, json.Unmarshal(text, &recorded))
			staged := func(s scenario) (*scene, *facts) {
				if recorded.Digest != labtest.Digest(lesson.folder) || recorded.Scenarios[label(s)] == nil {
					t.Fatalf("the lesson has changed: record it again, as docs/development/course.md says")
				}
				worked := must.Get(lesson.stage(t.Context(), s))
				comparePlan(t, worked, recorded.Scenarios[label(s)])
				return worked, recorded.Scenarios[label(s)]
			}
			staged(scenario{})
			compareTrials(t, lesson, recorded.Probes)
			for _, r := range lesson.quiz.Questions {
				if trials[r.Kind] != nil {
					continue
				}
				for _, s := range r.scenarios() {
					worked, real := staged(s)
					compareAnswers(t, r, worked, real)
				}
			}
		})
	}
}

func comparePlan(t *testing.T, s *scene, real *facts) {
	var faults, realFaults []string
	for _, fault := range s.Diagnostics {
		if fault.Severity == hcl.DiagError {
			// Terraform names the block, where planwalk may name a line inside it.
			line, source := fault.Subject.Start.Line, s.Source(fault.Subject.Filename)
			for line > 1 && !strings.HasPrefix(source[line-1], "resource ") {
				line--
			}
			faults = append(faults, fmt.Sprintf("%s:%d", fault.Subject.Filename, line))
		}
	}
	for _, fault := range real.Errors {
		realFaults = append(realFaults, strings.Fields(fault)[0])
	}
	if slices.Sort(faults); !slices.Equal(faults, realFaults) {
		t.Errorf("%s: errors are %v, and Terraform's are %v", label(s.scenario), s.Diagnostics, real.Errors)
	}
	if real.Errors != nil {
		return
	}
	actions := map[string]string{}
	for _, change := range s.Plan.Changes {
		actions[change.Address.String()] = strings.Join(strings.Fields(strings.Trim(fmt.Sprint(change.Actions), "[]")), ",")
		if !change.Certain() {
			t.Errorf("%s: %s is not certain: %s", label(s.scenario), change.Address, change.Doubt)
		}
	}
	if !maps.Equal(actions, real.Actions) {
		t.Errorf("%s: actions are\n%v, and Terraform's are\n%v", label(s.scenario), actions, real.Actions)
	}
}

func compareAnswers(t *testing.T, r recipe, s *scene, real *facts) {
	for _, about := range subjectsOf(r) {
		question := s.ask(r.Kind, about)
		if question == nil {
			t.Fatalf("%s: there is no %s question about %q", label(s.scenario), r.Kind, about)
		}
		t.Log(question.Premise, question.Prompt)
		for _, option := range question.Options {
			why := question.Why(option)
			t.Log("   ", option.Right, option.Text, "·", why)
			if why == "" || option.Right != real.holds(r.Kind, about, s.fail, option.Text) {
				t.Errorf("%s %s: Terraform disagrees that %s is %t (%s)", question.Premise, question.Prompt, option.Text, option.Right, why)
			}
		}
	}
}
