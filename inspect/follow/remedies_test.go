package follow

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/inspect/schedule"
	"planwalk/loader"
	"planwalk/loader/applylog"
)

func TestAFailedApplySaysWhatToDoNext(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(`resource "aws_iam_role" "ci" {
  name               = "ci"
  assume_role_policy = "{}"
}
resource "aws_s3_bucket" "logs" {
  for_each = toset(["it's"])
  provisioner "local-exec" { command = "false" }
}`), 0o600); err != nil {
		t.Fatal(err)
	}
	a := analysistest.OpenRequest(t, loader.Request{Input: dir}, analysis.Options{})
	const plain = `aws_iam_role.ci: Creating...
aws_s3_bucket.logs["it's"]: Creating...
aws_s3_bucket.logs["it's"]: Provisioning with 'local-exec'...
╷
│ Error: creating IAM Role (ci): EntityAlreadyExists: Role with name ci already exists.
│ 
│   with aws_iam_role.ci,
│   on main.tf line 1, in resource "aws_iam_role" "ci":
╵
╷
│ Error: local-exec provisioner error
│ 
│   with aws_s3_bucket.logs["it's"],
╵
`
	const hook = `{"@level":"info","@message":"m","@timestamp":"2026-01-01T00:00:00Z","type":"%s","hook":{"resource":{"addr":%q},"action":"create","provisioner":"local-exec"}}` + "\n"
	const bucket = `aws_s3_bucket.logs["it's"]`
	asJSON := fmt.Sprintf(strings.Repeat(hook, 6), "apply_start", "aws_iam_role.ci", "apply_errored", "aws_iam_role.ci", "apply_start", bucket,
		"provision_start", bucket, "provision_errored", bucket, "apply_errored", bucket) +
		`{"@level":"error","@timestamp":"2026-01-01T00:00:01Z","@message":"Error: EntityAlreadyExists","type":"diagnostic","diagnostic":{"address":"aws_iam_role.ci","range":{"filename":"main.tf","start":{"line":1}}}}`
	for _, text := range []string{plain, asJSON} {
		f := New(a, "log", schedule.Scenario{})
		for line := range strings.Lines(text) {
			f.Read(line)
		}
		f.Close()
		log, err := applylog.Read("log", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		replayed, err := schedule.Play(a, schedule.Scenario{Replay: log})
		if err != nil {
			t.Fatal(err)
		}
		for _, got := range []string{fmt.Sprint(played(t, a, f).Remedies()), fmt.Sprint(replayed.Remedies())} {
			for _, want := range []string{"to = aws_iam_role.ci\n  id = \"ci\"", `terraform untaint 'aws_s3_bucket.logs["it'\''s"]'`, "1 to create, 1 to replace"} {
				if !strings.Contains(got, want) {
					t.Errorf("no %s in %s", want, got)
				}
			}
		}
	}
}
