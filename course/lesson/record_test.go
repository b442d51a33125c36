package lesson

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"planwalk/course/labtest"
	"planwalk/display"
	"planwalk/internal/must"
	"planwalk/model"
)

// TestRecord rewrites testdata/recorded.
func TestRecord(t *testing.T) {
	labtest.SkipUnlessRecording(t)
	for _, lesson := range builtin() {
		t.Run(lesson.ID, func(t *testing.T) {
			t.Parallel()
			if !isPredicted(lesson) {
				return
			}
			r := &recorder{Lab: labtest.New(t), t: t, lesson: lesson}
			r.install("after", "")
			_, _ = r.Try("init") // A duplicate name stops init. Validate reports that, or whatever else did.
			if r.uses("aws_") {
				r.StartMoto()
			}
			must.Succeed(t, os.WriteFile(recordingFile(lesson), append(must.Get(json.MarshalIndent(r.record(), "", " ")), '\n'), 0o644))
		})
	}
}

// isPredicted is false for a lesson that brings Terraform's own plan along.
func isPredicted(lesson *Lesson) bool {
	_, err := fs.Stat(lesson.folder, "plan.json")
	return err != nil || lesson.quiz.Questions != nil
}

type recorder struct {
	*labtest.Lab
	t      *testing.T
	lesson *Lesson
	// applied is the folder that the state is of, "none", or "" if an apply has changed it.
	applied string
}

func (r *recorder) uses(prefix string) bool {
	return slices.ContainsFunc(must.Get(r.lesson.Open(r.t.Context())).Plan.Changes, func(change *model.Change) bool {
		return strings.HasPrefix(change.Address.Type, prefix)
	})
}

func (r *recorder) install(side, overrides string) {
	r.Install(must.Get(fs.Sub(r.lesson.folder, side)))
	r.Write("echo_override.tf", []byte(overrides))
}

// echoes swaps each provisioner for one that prints its place, and fails if the scenario says so.
func (r *recorder) echoes(s scenario) string {
	var text strings.Builder
	for _, block := range must.Get(r.lesson.Open(r.t.Context())).Config.Root.SortedResources() {
		if block.Provisioners == nil {
			continue
		}
		fmt.Fprintf(&text, "resource %q %q {\n", block.Type, block.Name)
		for i, p := range block.Provisioners {
			fmt.Fprintf(&text, "provisioner \"local-exec\" {\ncommand = \"echo 'ran %s (%s)'; %t\"\n",
				p.Type, display.Location(p.Range), s.fail != fmt.Sprintf("create %s:%d", block.ResourceName, i+1))
			if p.OnDestroy {
				text.WriteString("when = destroy\n")
			}
			if p.ContinueOnFailure {
				text.WriteString("on_failure = continue\n")
			}
			text.WriteString("}\n")
		}
		text.WriteString("}\n")
	}
	return text.String()
}

func (r *recorder) record() recording {
	var validation struct{ Diagnostics []diagnostic }
	out, _ := r.Try("validate", "-json")
	must.Succeed(r.t, json.Unmarshal(out, &validation))
	result := recording{r.Version(), labtest.Digest(r.lesson.folder), map[string]*facts{}, map[string]string{}}
	for _, p := range probesOf(r.lesson) {
		result.Probes[p.String()] = p.answer(r.t, r.lesson)
	}
	if faults := errorsOf(validation.Diagnostics); faults != nil {
		result.Scenarios[""] = &facts{Errors: faults}
		return result
	}
	asked := map[string][]string{}
	scenarios := []scenario{{}}
	for _, recipe := range r.lesson.quiz.Questions {
		for _, s := range recipe.scenarios() {
			scenarios, asked[label(s)] = append(scenarios, s), append(asked[label(s)], recipe.Kind)
		}
	}
	for _, s := range scenarios {
		if result.Scenarios[label(s)] == nil {
			result.Scenarios[label(s)] = r.scenario(s, asked[label(s)])
		}
	}
	return result
}

func (r *recorder) scenario(s scenario, kinds []string) *facts {
	start := "none"
	if s.changes() {
		start = "after"
	} else if _, err := fs.Stat(r.lesson.folder, "before"); err == nil {
		start = "before"
	}
	r.startFrom(start)
	r.install("after", r.echoes(s))
	values := map[string]json.RawMessage{}
	for name, value := range s.set {
		values[name] = display.JSON(value)
	}
	r.Write("question.json", must.Get(json.Marshal(values)))
	args := []string{"-var-file=question.json", "-destroy=" + strconv.FormatBool(s.destroy)}
	if s.replace != "" {
		args = append(args, "-replace="+s.replace)
	}
	plan, faults := r.plan(args...)
	found := plan.facts(kinds)
	found.Errors = faults
	if slices.ContainsFunc(kinds, func(kind string) bool { return kind == "waits" || kind == "together" || kind == "skipped" }) {
		found.Waits = r.waits(plan)
	}
	if r.echoes(s) != "" {
		log, _ := r.Try("apply", "-json", "plan.tfplan")
		r.applied = ""
		found.Started, found.Provisioners = readApply(log)
	}
	return found
}

func (r *recorder) startFrom(side string) {
	if r.applied == side {
		return
	}
	r.applied = side
	must.Succeed(r.t, os.RemoveAll(filepath.Join(r.Dir, "terraform.tfstate")))
	if side == "none" {
		if state, err := fs.ReadFile(r.lesson.folder, "state.json"); err == nil {
			r.Write("terraform.tfstate", state)
		}
		return
	}
	r.install(side, r.echoes(scenario{}))
	if r.uses("google_") {
		r.pretendToApply()
	} else {
		r.Terraform("apply", "-auto-approve")
	}
}

func (r *recorder) plan(args ...string) (plan planJSON, faults []string) {
	must.Succeed(r.t, os.RemoveAll(filepath.Join(r.Dir, "plan.tfplan")))
	log, err := r.Try(append([]string{"plan", "-json", "-refresh=false", "-out=plan.tfplan"}, args...)...)
	for _, event := range events(log) {
		faults = append(faults, errorsOf([]diagnostic{event.Diagnostic})...)
	}
	if err != nil && faults == nil {
		r.t.Fatal(err)
	}
	slices.Sort(faults)
	must.Succeed(r.t, json.Unmarshal(r.Terraform("show", "-json", "plan.tfplan"), &plan))
	return plan, faults
}

var deposedKey = regexp.MustCompile(` deposed \w+`)

var dotEdge = regexp.MustCompile(`"\[root\] ((?:[^"\\]|\\.)*)" -> "\[root\] ((?:[^"\\]|\\.)*)"`)

// waits reads from the apply graph all that must end before each operation starts.
func (r *recorder) waits(plan planJSON) map[string][]string {
	edges := map[string][]string{}
	dot := deposedKey.ReplaceAllString(string(r.Terraform("graph", "-plan=plan.tfplan")), "")
	for _, match := range dotEdge.FindAllStringSubmatch(dot, -1) {
		from := must.Get(strconv.Unquote(`"` + match[1] + `"`))
		edges[from] = append(edges[from], must.Get(strconv.Unquote(`"`+match[2]+`"`)))
	}
	operations, waits := plan.operations(), map[string][]string{}
	for start, id := range operations {
		if edges[start] == nil {
			r.t.Fatalf("the graph lacks %s", start)
		}
		waits[id] = []string{}
		seen := map[string]bool{}
		for queue := slices.Clone(edges[start]); len(queue) > 0; queue = queue[1:] {
			if node := queue[0]; !seen[node] {
				seen[node], queue = true, append(queue, edges[node]...)
				if operations[node] != "" {
					waits[id] = append(waits[id], operations[node])
				}
			}
		}
		slices.Sort(waits[id])
	}
	return waits
}
