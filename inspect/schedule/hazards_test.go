package schedule_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/inspect/schedule"
	"planwalk/loader"
)

func afterEdit(t *testing.T, source string, edit ...string) *schedule.Schedule {
	t.Helper()
	before, after := t.TempDir(), t.TempDir()
	for dir, text := range map[string]string{before: source, after: strings.NewReplacer(edit...).Replace(source)} {
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	input, err := loader.Load(t.Context(), loader.Request{Input: after})
	if err != nil {
		t.Fatal(err)
	}
	a, err := analysis.Open(t.Context(), input, analysis.Options{Before: before})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	s, err := schedule.Play(a, schedule.Scenario{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestHazards(t *testing.T) {
	const group = "resource \"aws_security_group\" \"a\" {\n name = \"app\"\n description = \"v1\"\n # lifecycle\n}\n"
	const first = "lifecycle { create_before_destroy = true }"
	for name, c := range map[string]struct {
		source                  string
		edit                    []string
		clashes, down, dataLost []string
	}{
		"deleted first":             {group, []string{"v1", "v2"}, nil, []string{"down"}, nil},
		"created first":             {group, []string{"v1", "v2", "# lifecycle", first}, []string{"aws_security_group.a aws_security_group.a"}, []string{"old and new both exist"}, nil},
		"created first, a new name": {group, []string{"app", "web", "# lifecycle", first}, nil, []string{"old and new both exist"}, nil},
		"renamed": {`resource "aws_sqs_queue" "a" { name = "jobs" }`, []string{`"a"`, `"b"`},
			[]string{"aws_sqs_queue.a aws_sqs_queue.b"}, []string{"made again as aws_sqs_queue.b, and down"}, []string{"aws_sqs_queue.a loses its data"}},
		"slid": {"locals { names = [\"x\", \"y\"] }\nresource \"aws_sns_topic\" \"a\" {\n count = length(local.names)\n name = local.names[count.index]\n}", []string{`"x", `, ""},
			[]string{"aws_sns_topic.a[1] aws_sns_topic.a[0]"}, []string{"down", "made again as aws_sns_topic.a[0], and down"}, nil},
		"resized": {"resource \"aws_instance\" \"a\" {\n ami = \"ami-1\"\n instance_type = \"t3.micro\"\n}", []string{"micro", "large"},
			nil, []string{"to change instance_type, likely stopped"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := afterEdit(t, c.source, c.edit...)
			var clashes, down []string
			for _, pair := range s.Clashes() {
				clashes = append(clashes, fmt.Sprint(pair.Old.Address, " ", pair.New.Address))
			}
			for _, outage := range s.Outages() {
				state, _, _ := strings.Cut(outage.Words, " for ")
				down = append(down, state)
			}
			if !slices.Equal(clashes, c.clashes) || !slices.Equal(down, c.down) || !slices.Equal(s.LossWords(), c.dataLost) {
				t.Errorf("clashes %q, down %q, lost %q", clashes, down, s.LossWords())
			}
		})
	}
}
