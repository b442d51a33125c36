package learn

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"planwalk/display"
	"planwalk/model"
)

var recordFlag = flag.Bool("record", false, "record the lessons again with real Terraform")

// TestRecord rewrites testdata/recorded. No provider can reach a cloud: AWS is moto, and all else meets a proxy that refuses.
func TestRecord(t *testing.T) {
	if !*recordFlag {
		t.Skip("pass -record to run real Terraform")
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	t.Cleanup(proxy.Close)
	for _, lesson := range builtin() {
		t.Run(lesson.ID, func(t *testing.T) {
			t.Parallel()
			r := &recorder{t: t, lesson: lesson, dir: t.TempDir(), env: append(os.Environ(), "TF_INPUT=0", "TF_IN_AUTOMATION=1")}
			r.install("after", "")
			_, _ = r.run("init") // A duplicate name stops init. Validate reports that, or whatever else did.
			r.env = append(r.env, "HTTPS_PROXY="+proxy.URL, "GOOGLE_OAUTH_ACCESS_TOKEN=test", "AWS_EC2_METADATA_DISABLED=true",
				"AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test")
			if r.uses("aws_") {
				r.env = append(r.env, "AWS_ENDPOINT_URL=http://"+startMoto(t))
			}
			check(t, os.WriteFile(recordingFile(lesson), append(must(json.MarshalIndent(r.record(), "", " ")), '\n'), 0o644))
		})
	}
}

func startMoto(t *testing.T) string {
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address := free.Addr().(*net.TCPAddr)
	check(t, free.Close())
	moto := exec.Command("moto_server", "-H", "127.0.0.1", "-p", strconv.Itoa(address.Port))
	check(t, moto.Start())
	t.Cleanup(func() { _, _ = moto.Process.Kill(), moto.Wait() })
	for range 600 {
		if connection, err := net.Dial("tcp", address.String()); err == nil {
			check(t, connection.Close())
			return address.String()
		}
		time.Sleep(200 * time.Millisecond)
	}
	t.Fatal("moto_server did not start")
	return ""
}

type recorder struct {
	t      *testing.T
	lesson *Lesson
	dir    string
	env    []string
	// applied is the folder that the state is of, "none", or "" if an apply has changed it.
	applied string
}

func (r *recorder) uses(prefix string) bool {
	return slices.ContainsFunc(must(r.lesson.Open(r.t.Context())).Plan.Changes, func(change *model.Change) bool {
		return strings.HasPrefix(change.Address.Type, prefix)
	})
}

func (r *recorder) run(args ...string) ([]byte, error) {
	command := exec.Command("terraform", args...)
	var stderr bytes.Buffer
	command.Dir, command.Env, command.Stderr = r.dir, r.env, &stderr
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("terraform %v: %w\n%s%s", args, err, &stderr, out)
	}
	return out, err
}

func (r *recorder) terraform(args ...string) []byte {
	out, err := r.run(args...)
	check(r.t, err)
	return out
}

func (r *recorder) write(name string, content []byte) {
	check(r.t, os.MkdirAll(filepath.Dir(filepath.Join(r.dir, name)), 0o755))
	check(r.t, os.WriteFile(filepath.Join(r.dir, name), content, 0o644))
}

func (r *recorder) install(side, overrides string) {
	folder := must(fs.Sub(r.lesson.folder, side))
	check(r.t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			r.write(name, must(fs.ReadFile(folder, name)))
		}
		return err
	}))
	r.write("echo_override.tf", []byte(overrides))
}

// echoes swaps each provisioner for one that prints its place, and fails if the scenario says so.
func (r *recorder) echoes(s scenario) string {
	var text strings.Builder
	for _, block := range must(r.lesson.Open(r.t.Context())).Config.Root.SortedResources() {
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
	var version struct {
		Terraform string `json:"terraform_version"`
	}
	out, _ := r.run("version", "-json")
	check(r.t, json.Unmarshal(out, &version))
	var validation struct{ Diagnostics []diagnostic }
	out, _ = r.run("validate", "-json")
	check(r.t, json.Unmarshal(out, &validation))
	result := recording{version.Terraform, digest(r.lesson), map[string]*facts{}}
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
	r.write("question.json", must(json.Marshal(values)))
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
		log, _ := r.run("apply", "-json", "plan.tfplan")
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
	check(r.t, os.RemoveAll(filepath.Join(r.dir, "terraform.tfstate")))
	if side == "none" {
		return
	}
	r.install(side, r.echoes(scenario{}))
	if r.uses("google_") {
		r.pretendToApply()
	} else {
		r.terraform("apply", "-auto-approve")
	}
}

func (r *recorder) plan(args ...string) (plan planJSON, faults []string) {
	check(r.t, os.RemoveAll(filepath.Join(r.dir, "plan.tfplan")))
	log, err := r.run(append([]string{"plan", "-json", "-refresh=false", "-out=plan.tfplan"}, args...)...)
	for _, event := range events(log) {
		faults = append(faults, errorsOf([]diagnostic{event.Diagnostic})...)
	}
	if err != nil && faults == nil {
		r.t.Fatal(err)
	}
	slices.Sort(faults)
	check(r.t, json.Unmarshal(r.terraform("show", "-json", "plan.tfplan"), &plan))
	return plan, faults
}

var deposedKey = regexp.MustCompile(` deposed \w+`)

var dotEdge = regexp.MustCompile(`"\[root\] ((?:[^"\\]|\\.)*)" -> "\[root\] ((?:[^"\\]|\\.)*)"`)

// waits reads from the apply graph all that must end before each operation starts.
func (r *recorder) waits(plan planJSON) map[string][]string {
	edges := map[string][]string{}
	dot := deposedKey.ReplaceAllString(string(r.terraform("graph", "-plan=plan.tfplan")), "")
	for _, match := range dotEdge.FindAllStringSubmatch(dot, -1) {
		from := must(strconv.Unquote(`"` + match[1] + `"`))
		edges[from] = append(edges[from], must(strconv.Unquote(`"`+match[2]+`"`)))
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
