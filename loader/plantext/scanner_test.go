package plantext

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"planwalk/display"
	"planwalk/model"
	"planwalk/model/abridged"
)

func scan(text string) ([]Plan, error) {
	var s Scanner
	for len(text) > 0 { // Pieces of an odd size, so that they end anywhere.
		size := min(len(text), 4099)
		if _, err := s.Write([]byte(text[:size])); err != nil {
			return nil, err
		}
		text = text[size:]
	}
	return s.Finish()
}

func one(t *testing.T, text string) Plan {
	t.Helper()
	plans, err := scan(text)
	if err != nil || len(plans) != 1 {
		t.Fatalf("got %d plans, %v", len(plans), err)
	}
	return plans[0]
}

func describe(plan Plan) string {
	var out strings.Builder
	for _, list := range [][]*model.Change{plan.Changes, plan.Drift} {
		for _, c := range list {
			fmt.Fprintln(&out, c.Label(), c.Actions, c.Reason, c.ReplacePaths, display.Value(c.Before.Get()), display.Value(c.After.Get()))
		}
	}
	for _, o := range plan.Outputs {
		fmt.Fprintln(&out, o.Name, o.Actions, display.Value(o.Before.Get()), display.Value(o.After.Get()))
	}
	for _, gap := range plan.Gaps {
		if gap.Kind != abridged.Gap {
			fmt.Fprintln(&out, gap.Detail, gap.Hides.Names())
		}
	}
	return out.String()
}

func recorded(t testing.TB) map[string]string {
	names, _ := filepath.Glob("../../testdata/cases/*/plan.txt")
	texts := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(filepath.Dir(name))] = string(text)
	}
	if len(texts) == 0 {
		t.Fatal("no plan.txt")
	}
	return texts
}

var (
	colour = regexp.MustCompile("\x1b\\[[0-9;]*m")
	signed = regexp.MustCompile(`(?m)^( +)([-+~]) `)
)

// prefixed puts a prefix, in which %02d is a count of seconds, before each line.
func prefixed(prefix, text string) string {
	var out strings.Builder
	for i, line := range strings.Split(text, "\n") {
		out.WriteString(strings.TrimRight(strings.ReplaceAll(prefix, "%02d", fmt.Sprintf("%02d", i%60))+line, " ") + "\n")
	}
	return out.String()
}

func atlantis(heading, plain string) string {
	diff := regexp.MustCompile(`(?m)^~`).ReplaceAllString(signed.ReplaceAllString(plain, "$2$1 "), "!")
	return heading + "\n<details><summary>Show Output</summary>\n\n```diff\n" + diff + "```\n</details>\n" +
		regexp.MustCompile(`(?m)^(Plan: |No changes\.).*`).FindString(plain) + "\n"
}

func TestAWrapperMakesNoDifference(t *testing.T) {
	for name, coloured := range recorded(t) {
		plain := colour.ReplaceAllString(coloured, "")
		want := describe(one(t, plain))
		for form, log := range map[string]string{
			"colour":         coloured,
			"lost escapes":   strings.ReplaceAll(coloured, "\x1b", ""),
			"a web page":     strings.ReplaceAll(plain, "  ", "\u00a0 "),
			"CRLF":           strings.ReplaceAll(plain, "\n", "\r\n"),
			"GitHub Actions": prefixed("plan\tRun terraform\t2026-03-02T10:15:%02d.1234567Z ", coloured),
			"GitLab":         prefixed("2026-03-02T10:15:%02d.123456Z 01O ", coloured),
			"Jenkins":        prefixed("[2026-03-02T10:15:%02d.123Z] ", plain),
			"Cloud Build":    prefixed(`Step #1 - "plan": `, plain),
			"Terragrunt":     strings.ReplaceAll(prefixed("10:15:%02d.123 STDOUT [app] tofu: ", plain), "tofu:\n", "tofu: \n"),
			"key and value":  prefixed("time=2026-12-29UTC06:38:%02dZ level=stdout prefix=net tf-path=tofu msg=", plain),
			"a quotation":    prefixed(">     ", plain),
			"Atlantis":       atlantis("Ran Plan for dir: `app` workspace: `default`", plain),
			"printed twice":  plain + "\nDo you want to perform these actions?\n" + plain,
		} {
			if plans, err := scan(log); err != nil || len(plans) != 1 {
				t.Errorf("%s, %s: %d plans, %v", name, form, len(plans), err)
			} else if got := describe(plans[0]); got != want {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", name, form, got, want)
			}
		}
	}
}

func TestALogThatIsCutNeverPassesForWhole(t *testing.T) {
	for name, text := range recorded(t) {
		whole := totalsOf(one(t, text).Plan)
		whole.forgets = 0
		lines := strings.SplitAfter(text, "\n")
		for i := 1; i < len(lines); i += 1 + len(lines)/40 {
			for _, part := range [][]string{lines[:i], lines[i:], append(lines[:i/2:i/2], lines[i:]...)} {
				plans, err := scan(strings.Join(part, ""))
				if err != nil || len(plans) > 1 {
					continue
				}
				found := totalsOf(plans[0].Plan)
				if found.forgets = 0; found != whole && model.Hidden(plans[0].Gaps) != model.AnyVerb {
					t.Errorf("%s, cut at line %d, hides nothing:\n%s", name, i, describe(plans[0]))
				}
			}
		}
	}
}

const heading1 = "Terraform will perform the following actions:\n\n"

func TestValues(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"a list keeps its positions", `
      ~ l = [
            # (2 unchanged elements hidden)
            3,
          - 4,
          + 5,
        ]`, `[] { l = ["(not shown)", "(not shown)", 3, 4] } { l = ["(not shown)", "(not shown)", 3, 5] }`},
		{"blocks", `
      ~ disk {
          ~ size = 1 -> 2 # forces replacement
        }
      + rule { # forces replacement
          + port = 22
        }
      ~ route (known after apply)
      - route {
          - to = "a" -> null
        }`, `[disk[0].size rule] { disk = [{ size = 1 }], route = [{ to = "a" }], rule = [] } { disk = [{ size = 2 }], route = (known after apply), rule = [{ port = 22 }] }`},
		{"a document", `
      ~ policy = jsonencode(
          ~ {
              ~ Action = "s3:Get" -> "*"
                # (1 unchanged attribute hidden)
            } # forces replacement
        )`, `[policy] { policy = "{\"(not shown)\":\"(not shown)\",\"Action\":\"s3:Get\"}" } { policy = "{\"(not shown)\":\"(not shown)\",\"Action\":\"*\"}" }`},
		{"a text with signs of its own", `
      ~ script = <<-EOT # forces replacement
            - kept
          - old
          + EOT
        EOT`, `[script] { script = "- kept\nold" } { script = "- kept\nEOT" }`},
		{"secrets", `
      ~ password = (sensitive value)
      ~ auth {
          # At least one attribute in this block is (or was) sensitive,
          # so its contents will not be displayed.
        }`, `[] { auth = [(sensitive)], password = (sensitive) } { auth = [(sensitive)], password = (sensitive) }`},
		{"signs at the margin", `
!~      size = 1 -> 2
+       port = 22
#        (10 unchanged attributes hidden)`, `[] { size = 1 } { port = 22, size = 2 }`},
	} {
		plan := one(t, heading1+"  # x_y.z must be replaced\n+/- resource \"x_y\" \"z\" {"+c.body+"\n    }\n\nPlan: 1 to add, 0 to change, 1 to destroy.\n")
		if got, want := describe(plan), "x_y.z [create delete] replace_because_cannot_update "+c.want+"\n"; got != want {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, want)
		}
	}
}

func TestWhatTheTextCannotVouchForIsAGap(t *testing.T) {
	const create = "  # a.b will be created\n  + resource \"a\" \"b\" {\n      + n = 1\n    }\n"
	const total = "Plan: 1 to add, 0 to change, 0 to destroy.\n"
	for text, want := range map[string]string{
		heading1 + create: "it ends before",
		heading1 + create + "Plan: 1 to add, 0 to change, 2 to destroy.\n": "has 1 to add, 0 to change, 2 to destroy, and it lists 1 to add, 0 to change, 0 to destroy",
		create + total: "its start is missing",
		heading1 + strings.Replace(create, "    }", "Acquiring a lock...\n    }", 1) + total: "1 line of it could not be read, from line 6 on",
		heading1 + "  # a.b will be created\n" + total:                                       "lacks the values",
		heading1 + create + total + "│ Warning: Resource targeting is in effect\n":           "-target",
		heading1 + create + "  # a.c will be frozen\n  * resource \"a\" \"c\" {}\n" + total:  "does not know what this action does",
		"Planning failed. Terraform encountered an error while generating this plan.\n":      "it failed",
		"Changes to Outputs:\n  + a = 1\n":                                                   "it ends before",
	} {
		if got := describe(one(t, text)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestADashAtTheMarginThatMayBeYAMLIsAGap(t *testing.T) {
	for lines, isGap := range map[string]bool{"            - kept\n": true, "          -   indented\n": true, "          - removed\n": false} {
		plain := heading1 + "  # a.b will be updated in-place\n  ~ resource \"a\" \"b\" {\n      ~ values = <<-EOT\n" + lines +
			"          + added\n        EOT\n    }\n\nPlan: 0 to add, 1 to change, 0 to destroy.\n"
		if got := describe(one(t, plain)); strings.Contains(got, "YAML") {
			t.Errorf("%q, as printed: %s", lines, got)
		}
		if got := describe(one(t, atlantis("Ran Plan", plain))); strings.Contains(got, "may show as a removed line, first in a.b") != isGap {
			t.Errorf("%q, in a comment: %s", lines, got)
		}
	}
}

func TestActionsAndChecks(t *testing.T) {
	plan := one(t, heading1+`  # module.m.a.b will be updated in-place
  ~ resource "a" "b" {
    }

    # Actions to be invoked after this change in order:
    action "local_command" "flush" {
        config {
            command   = "echo"
        }
    }

Plan: 0 to add, 1 to change, 0 to destroy. Actions: 1 to invoke.

Warning: Check block assertion failed

  on main.tf line 19, in check "up":
`)
	action := plan.Invocations[0]
	got := fmt.Sprint(action.Address, " ", action.Event, " ", display.Value(action.Arguments.Get()), plan.Checks, model.Hidden(plan.Gaps))
	if want := `module.m.action.local_command.flush after_update { command = "echo" }[{check.up [] true}] 0`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestTheOutputOfTheBuiltInTypeGivesNoSecretAway(t *testing.T) {
	plan := one(t, recorded(t)["sensitive"])
	if got := describe(plan); strings.Contains(got, "walrus") || fmt.Sprint(plan.Secrets) != "[old-walrus-4471]" {
		t.Errorf("secrets %v in\n%s", plan.Secrets, got)
	}
}

func TestSeveralPlans(t *testing.T) {
	texts := recorded(t)
	a, b := colour.ReplaceAllString(texts["drift"], ""), colour.ReplaceAllString(texts["count-shift"], "")
	var interleaved strings.Builder
	left, right := strings.SplitAfter(prefixed("10:15:%02d.123 STDOUT [app1] tofu: ", a), "\n"), strings.SplitAfter(prefixed("10:15:%02d.123 STDOUT [app2] tofu: ", b), "\n")
	for i := range max(len(left), len(right)) {
		interleaved.WriteString(strings.Join(left[min(i, len(left)):min(i+1, len(left))], "") + strings.Join(right[min(i, len(right)):min(i+1, len(right))], ""))
	}
	for log, want := range map[string]string{
		interleaved.String(): "app1 app2",
		interleaved.String() + "10:16:00.000 STDERR [db] tofu: │ Error: No value\n": "app1 app2 db(failed)",
		a + b: "plan-1 plan-2",
		"$ tofu -chdir=./x plan\n" + a + "$ tofu -chdir=y plan\n" + b: "x y",
		atlantis("### 1. dir: `x` workspace: `default`", a) + atlantis("### 2. dir: `x` workspace: `prod`", b) +
			"### 3. project: `eu` dir: `y` workspace: `default`\n**Plan Error**\n": "x x:prod y:eu(failed)",
	} {
		plans, err := scan(log)
		var names []string
		for _, plan := range plans {
			names = append(names, plan.Name+map[bool]string{true: "(failed)"}[plan.Errored])
		}
		if got := strings.Join(names, " "); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		} else if describe(plans[0]) != describe(one(t, a)) || describe(plans[1]) != describe(one(t, b)) {
			t.Errorf("%s: the plans are mixed up:\n%s\n%s", want, describe(plans[0]), describe(plans[1]))
		}
	}
}

func TestLimits(t *testing.T) {
	const open = heading1 + "  # a.b will be created\n  + resource \"a\" \"b\" {\n"
	var plans, changes strings.Builder
	for i := range model.MaxInstances + 1 {
		fmt.Fprintf(&changes, "# a.b[%d] will be created\n", i)
	}
	for i := range maxPlans + 1 {
		fmt.Fprintf(&plans, "[u%d] No changes. Your infrastructure matches the configuration.\n", i)
	}
	for limit, text := range map[error]string{
		model.ErrNesting:   open + strings.Repeat("a {\n", model.MaxNesting),
		model.ErrValueSize: open + `a = "` + strings.Repeat("x", model.MaxValueBytes),
		model.ErrInstances: changes.String(),
		errValues:          open + "a = [\n# (900000000 unchanged elements hidden)\n",
		errPlans:           plans.String(),
	} {
		if _, err := scan(text); !errors.Is(err, limit) {
			t.Errorf("got %v, want %v", err, limit)
		}
	}
	var s Scanner
	_, _ = s.Write([]byte(open))
	s.bytes = MaxBytes
	if _, err := s.Write([]byte("}")); !errors.Is(err, errSize) {
		t.Errorf("got %v, want %v", err, errSize)
	}
}

func FuzzScanner(f *testing.F) {
	for _, text := range recorded(f) {
		if len(text) < 3000 {
			f.Add(colour.ReplaceAllString(text, ""))
		}
	}
	f.Add(heading1 + "# a.b must be replaced\n-/+ resource \"a\" \"b\" {\n~ j = jsonencode({} -> [ # forces replacement\n- <<-EOT\nEOT,\n])\nb \"l\" {} -> (known after apply)\n}\n")
	f.Fuzz(func(t *testing.T, text string) {
		plans, err := scan(text)
		if (err == nil) == (len(plans) == 0) {
			t.Fatalf("%d plans and %v", len(plans), err)
		}
		for _, plan := range plans {
			if !abridged.Is(plan.Plan) {
				t.Error("the plan does not say that it is abridged")
			}
			describe(plan)
		}
	})
}
