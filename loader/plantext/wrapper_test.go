package plantext

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"planwalk/model"
)

// records gives a text as Terragrunt's JSON log would, in pieces that end anywhere.
func records(unit, text string) string {
	var log strings.Builder
	for rest := []rune(text); len(rest) > 0; rest = rest[min(len(rest), 61):] {
		message, _ := json.Marshal(string(rest[:min(len(rest), 61)]))
		fmt.Fprintf(&log, `{"time":"2026-03-02T10:15:42Z", "level":"stdout", "working-dir":%q, "tf-path":"tofu", "msg":%s}`+"\n", unit, message)
	}
	return log.String()
}

// bareBrace and bareBracket leave out those in strings and addresses, whose masks cannot be undone.
var (
	bareBrace   = regexp.MustCompile(`(?m)\{( # forces replacement)?$|^( +)\}`)
	bareBracket = regexp.MustCompile(`(?m)\[( # forces replacement)?$|^( +)\]`)
)

func TestALogAsItArrivesReadsAsTheCleanText(t *testing.T) {
	for name, coloured := range recorded(t) {
		plain := colour.ReplaceAllString(coloured, "")
		const stamp = "2026-03-02T10:15:%02d.1234567Z "
		forms := map[string]string{
			"Buildkite":       prefixed("\x1b_bk;t=17724465%02d123\x07", coloured),
			"Buildkite, bare": prefixed("_bk;t=17724465%02d123\x07", plain),
			"Jenkins' notes":  prefixed("\x1b[8mha:////4KxQ%02d+a/AAA==\x1b[0m", coloured),
			"debug mode":      prefixed(stamp, plain) + prefixed(stamp+"##[debug]", "stdout: "+plain),
			"only its echo":   prefixed(stamp+"##[debug]", plain),
			"setup-terraform": plain + "::debug::stdout: " + strings.ReplaceAll(plain, "\n", "%0A") + "\n",
			"a JSON log":      records("app", coloured),
		}
		if !strings.Contains(plain, "<<-EOT") {
			forms["masked braces"] = bareBrace.ReplaceAllString(plain, "$2***$1")
			forms["masked brackets"] = bareBracket.ReplaceAllString(forms["masked braces"], "$2***$1")
		}
		want := describe(one(t, plain))
		for form, log := range forms {
			if plans, err := scan(log); err != nil || len(plans) != 1 {
				t.Errorf("%s, %s: %d plans, %v", name, form, len(plans), err)
			} else if got := describe(plans[0]); got != want {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", name, form, got, want)
			}
		}
	}
}

const (
	commentEnd   = "\n```\n</details>\n\n<br>\n\n**Warning**: Output length greater than max comment size. Continued in next comment.\n"
	commentStart = "Continued plan output from previous comment.\n<details><summary>Show Output</summary>\n\n```diff\n"
)

func TestACommentMayBeSplitAtAnyByte(t *testing.T) {
	comment := atlantis("Ran Plan for dir: `app` workspace: `default`", colour.ReplaceAllString(recorded(t)["drift"], ""))
	want := describe(one(t, comment))
	for at := strings.Index(comment, "```diff\n") + len("```diff\n"); at < strings.LastIndex(comment, "```"); at++ {
		if got := describe(one(t, comment[:at]+commentEnd+"\natlantis commented now\n"+commentStart+comment[at:])); got != want {
			t.Fatalf("split after %q: got\n%swant\n%s", comment[at-30:at], got, want)
		}
	}
}

func TestAMaskedChangeIsAGapAndStillAChange(t *testing.T) {
	for _, lines := range []string{
		`      ~ a = "***" -> "***" # forces replacement`,
		`      ~ a = *** -> *** # forces replacement`,
		"      ~ a = [ # forces replacement\n          - \"x-[MASKED]\",\n          + \"x-[MASKED]\",\n        ]",
	} {
		plan := one(t, heading1+"  # x_y.z must be replaced\n-/+ resource \"x_y\" \"z\" {\n"+lines+"\n    }\n\nPlan: 1 to add, 0 to change, 1 to destroy.\n")
		if got := describe(plan); !strings.Contains(got, `[a] { a = "(not shown, old)" }`) || !strings.Contains(got, "has masked parts of its values, first in x_y.z []") {
			t.Errorf("%s: got %s", lines, got)
		}
	}
}

func TestEveryUnitJobAndCommandComesToAPlan(t *testing.T) {
	const (
		refresh     = "a.b: Refreshing state... [id=1]\n"
		same        = refresh + "No changes. Your infrastructure matches the configuration.\n"
		create      = heading1 + "  # a.c will be created\n  + resource \"a\" \"c\" {}\n\nPlan: 1 to add, 0 to change, 0 to destroy.\n"
		failure     = "**Plan Error**\nError: No backend\n"
		roster      = "10:15:00.000 INFO   - Unit app\n- Unit net\n\n"
		modules     = "level=info msg=The stack at /r will be processed in the following order for command plan:\nGroup 1\n- Module /r/app\n\nGroup 2\n- Module /r/net\n\n"
		initialised = "Initializing the backend...\nOpenTofu has been successfully initialized!\n"
		summary     = "❯❯ Run Summary  2 units  1s\n   ────\n   Succeeded    1\n"
		header      = "Ran Plan for 2 projects:\n\n1. dir: `app` workspace: `default`\n1. dir: `net` workspace: `default`\n\n### 1. dir: `app` workspace: `default`\n"
	)
	unit := func(name, text string) string { return prefixed("10:15:%02d.123 STDOUT ["+name+"] tofu: ", text) }
	job := func(name, text string) string { return prefixed(name+"\tstep\t2026-03-02T10:15:%02d.1234567Z ", text) }
	ran := func(name, workspace string) string {
		return strings.Replace("Ran Plan for project: `"+name+"` dir: `app` workspace: `"+workspace+"`\n", "project: `` ", "", 1)
	}
	// A name is marked ! if its plan failed, and ? if it may otherwise hide an action.
	for _, c := range []struct{ log, want string }{
		{roster + unit("app", same) + unit("net", same), "app net"},
		{roster + unit("app", same), "app net?"},
		{roster + same + same, "plan-1"},
		{roster + same, "plan-1?"},
		{modules + unit("app", same) + unit("net", same), "app net"},
		{modules + unit("app", same), "app /r/net?"},
		{"10:15:00.000 INFO   The following units will be run, starting with dependencies and then their dependents:\n.\n╰── app\n    ╰── net\n" + unit("app", same), "app net?"},
		{unit("app", same) + unit("net", refresh), "app net?"},
		{unit("app", same) + "10:15:01.000 ERROR  [net] Hook failed\n", "app net!"},
		{roster + unit("app", same) + "* Unit '/r/net' did not run due to an earlier failure\n", "app net!"},
		{roster + records("app", same) + records("/r/net", "Error: No backend\n"), "app net!"},
		{records("app", same) + records("app", same)[:70] + "\n", "app?"},
		{unit("app", same) + summary + "   Failed       1\n", "app?"},
		{unit("app", same) + summary + "   Excluded     1\n", "app"},
		{unit("app", same) + strings.Replace(summary, "1\n", "2\n", 1), "app?"},
		{unit("app", "Error: timeout\n"+same), "app"},
		{unit("../net", initialised) + same, "plan-1"},
		{unit("net", initialised) + unit("app", same), "app net?"},
		{job("dev", same) + job("validate", initialised), "dev step"},
		{job("dev", same) + job("prod", "Initializing the backend..."), "dev step prod?"},
		{job("dev", same) + job("prod", initialised+"Acquiring state lock. This may take a few moments..."), "dev step prod?"},
		{job("plan", create) + job("apply", initialised+"Acquiring state lock.\na.c: Creating..."), "plan step"},
		{"Group 1\n- Module ./app\n- Module .\n" + unit("app", same), "app?"},
		{"Group 1\n- Module ./app\n- Module .\n" + unit("app", same) + create, "app plan-2"},
		{same + "* Cannot process module Module /r/a because one of its dependencies, Module /r/b, finished with an error: exit status 1\n", "plan-1?"},
		{same + "ci.sh: line 4:    71 Killed    terraform plan\n", "plan-1?"},
		{same + "##[error]Process completed with exit code 137.\n", "plan-1?"},
		{"+ tofu -chdir=a plan\n" + same + "+ tofu -chdir=b plan\n", "a b?"},
		{"+ tofu -chdir=a plan\n" + heading1 + "+ tofu -chdir=b plan\n" + same, "a? b"},
		{"$ tofu plan\n" + same + "$ tofu plan\n", "plan-1?"},
		{"Error: No backend\n" + same, "plan-1?"},
		{same + "Error: No backend\n", "plan-1?"},
		{same + refresh, "plan-1?"},
		{same + "╷\n│ Warning: Old\n│ \n│ Error: quoted\n╵\nIf you see Error: x, run it again.\n", "plan-1"},
		{create + "a.c: Creating...\ndata.a.d: Read complete after 0s\nError: quota\n", "plan-1"},
		{create + "Error: Process completed with exit code 2.\n", "plan-1"},
		{"##[group]Run tofu -chdir=a plan\ntofu -chdir=a plan\ntofu -chdir=b plan\n##[endgroup]\n" + same + create, "plan-1 plan-2"},
		{job("dev", create+"##[error]Process completed with exit code 2.") + job("lint", "ok"), "dev step"},
		{job("dev", same) + job("prod", "##[error]Process completed with exit code 1."), "dev step prod!"},
		{job("dev", same) + job("prod", "##[error]The operation was canceled."), "dev step prod!"},
		{job("dev", same) + job("prod", "##[group]Run terraform plan\n##[endgroup]"), "dev step prod?"},
		{job("dev", refresh) + job("prod", same), "prod step dev?"},
		{prefixed("prod: ", refresh) + prefixed("dev: ", same), "dev:?"},
		{"<pre><code>" + refresh + create, "plan-1"},
		{same + "##[command]/usr/bin/terraform plan\n", "plan-1?"},
		{same + `{"@level":"error","@message":"Error: No backend"}` + "\n", "plan-1?"},
		{header + create, "app net?"},
		{header + create + "2 projects, 1 with changes, 1 with no changes, 0 failed\n", "app"},
		{header + create + "2 projects, 1 with changes, 0 with no changes, 1 failed\n", "app?"},
		{ran("", "default") + failure + ran("web", "default") + create, "app"},
		{ran("web", "default") + failure + ran("", "default") + create, "app:web"},
		{ran("web", "default") + "Planning failed. Terraform encountered an error while generating this plan.\n" + failure + ran("web", "default") + create, "app:web"},
		{ran("web", "default") + create + ran("", "default") + failure, "app:web app!"},
		{ran("", "default") + failure + ran("web", "prod") + create, "app:prod app!"},
		{ran("dev", "default") + failure + ran("prod", "default") + create, "app:prod app:dev!"},
		{ran("eu", "prod") + failure + ran("us", "prod") + create, "app:prod:us app:prod!"},
		{ran("app", "default") + failure + ran("a", "default") + create, "app:a app!"},
		{commentStart + create, "plan-1?"},
		{create + commentEnd, "plan-1?"},
	} {
		plans, err := scan(c.log)
		var names []string
		for _, plan := range plans {
			if plan.Errored {
				plan.Name += "!"
			} else if model.Hidden(plan.Gaps) == model.AnyVerb {
				plan.Name += "?"
			}
			names = append(names, plan.Name)
		}
		if got := strings.Join(names, " "); got != c.want || err != nil {
			t.Errorf("got %q, %v; want %q, for\n%s", got, err, c.want, c.log)
		}
	}
}

func TestOldDeletesWithNoReasonAreNoDestroyPlan(t *testing.T) {
	const plan = "a.b: Refreshing state... [id=1]\nTerraform used the selected providers to generate the following execution\n" + heading1 +
		"  # a.b will be destroyed\n  - resource \"a\" \"b\" {}\n\nPlan: 0 to add, 0 to change, 1 to destroy.\n"
	if !one(t, plan).Destroy || one(t, "a.stays: Refreshing state... [id=2]\n"+plan).Destroy {
		t.Error("only a plan that leaves nothing is one made with -destroy")
	}
}
