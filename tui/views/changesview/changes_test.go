package changesview_test

import (
	"fmt"
	"strings"
	"testing"

	"planwalk/loader"
	"planwalk/tui/tuitest"
)

func TestChangesNamesEachKindOfRow(t *testing.T) {
	for name, texts := range map[string][]string{
		"moved-import-removed": {"moved", "import"},
		"deposed":              {"deposed"},
		"drift":                {"Changed outside Terraform"},
		"outputs-only":         {"no resource changes", "Outputs"},
		"no-changes":           {"Unchanged", "No change"},
		"tainted":              {"Replaced because", "is tainted"},
	} {
		t.Run(name, func(t *testing.T) { tuitest.Explore(t, tuitest.Recorded(t, name)).Sees(texts...) })
	}
}

func TestChangesSaysWhatItCannotKnow(t *testing.T) {
	tuitest.Explore(t, tuitest.Predicted(t, `module "vpc" { source = "acme/vpc/aws" }`)).Presses("G").Sees("module.vpc", "not installed", "acme/vpc/aws")
	tuitest.Explore(t, tuitest.Predicted(t, "variable \"n\" {}\nresource \"terraform_data\" \"a\" { count = var.n }")).
		Sees("terraform_data.a[*]", "how many is not known").Presses("4").Sees("count is not known")
	tuitest.Explore(t, tuitest.Predicted(t, "locals {}")).Sees("There are no resources here.").Presses("4").Sees("No block here uses count")
}

func TestAnUnknownProviderMayUpdateOrReplace(t *testing.T) {
	const block = `resource "acme_widget" "a" { size = %d }`
	h := tuitest.Explore(t, tuitest.Edited(t, fmt.Sprintf(block, 1), fmt.Sprintf(block, 2))).
		Sees("1 to update or replace", "~?  acme_widget.a", "may replace", "Update or replace", "Not certain", "size = 1 → 2").SeesNo("-/+")
	h.Presses("f").Sees("only update or replace").Presses("enter").Sees("~? acme_widget.a")
}

func TestOneKeyHidesChangesOfTagsAlone(t *testing.T) {
	const blocks = "resource \"aws_sqs_queue\" \"tagged\" { tags = { v = %d } }\nresource \"aws_sqs_queue\" \"slower\" { delay_seconds = %[1]d }"
	h := tuitest.Explore(t, tuitest.Edited(t, fmt.Sprintf(blocks, 1), fmt.Sprintf(blocks, 2))).Sees("aws_sqs_queue.tagged")
	h.Presses("t").Sees("Only tags", "aws_sqs_queue.slower").SeesNo("aws_sqs_queue.tagged").Presses("t").Sees("aws_sqs_queue.tagged")
}

func TestAPossibleCauseIsNotStatedAsFact(t *testing.T) {
	tuitest.Explore(t, tuitest.Recorded(t, "two-causes")).Sees("Replaced, possibly because")
}

func TestFoldsOutlastASearch(t *testing.T) {
	tuitest.Explore(t, tuitest.Recorded(t, "cluster-image")).Presses("hh").SeesNo("[1]").Presses("/join", "enter", "esc").Sees("×3").SeesNo("[1]")
}

func TestInstancesKeepTheirNameWhenTheBlockScrollsAway(t *testing.T) {
	var blocks string
	for _, name := range []string{"a", "b", "c", "d"} {
		blocks += fmt.Sprintf("resource \"terraform_data\" %q { count = 12 }\n", name)
	}
	h := tuitest.Explore(t, tuitest.Predicted(t, blocks)).Presses("G")
	if top := strings.Split(h.Text(), "\n")[2]; !strings.Contains(top, "terraform_data.a[7]") {
		t.Error(h.Text())
	}
}

// BenchmarkFirstFrame goes from the bytes of a plan with 1,000 instances to a drawn screen.
func BenchmarkFirstFrame(b *testing.B) {
	changes := make([]string, 1000)
	for i := range changes {
		changes[i] = fmt.Sprintf(`{"address":"null_resource.a[%d]","mode":"managed","type":"null_resource","name":"a","index":%[1]d,
			"change":{"actions":["delete","create"],"before":{"id":"%[1]d","triggers":{"v":"1"}},"after":{"triggers":{"v":"2"}},
			"after_unknown":{"id":true},"replace_paths":[["triggers"]]}}`, i)
	}
	plan := `{"format_version":"1.2","terraform_version":"1.15.5","planned_values":{},"resource_changes":[` + strings.Join(changes, ",") + `]}`
	for b.Loop() {
		input, err := loader.Load(b.Context(), loader.Request{Input: loader.Stdin, Stdin: strings.NewReader(plan)})
		tuitest.Explore(b, tuitest.Analyse(b, input, err)).Sees("forces replacement")
	}
}
