package tui

import (
	"fmt"
	"strings"
	"testing"

	"planwalk/loader"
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
		t.Run(name, func(t *testing.T) { explore(t, recorded(t, name)).sees(texts...) })
	}
}

func TestChangesSaysWhatItCannotKnow(t *testing.T) {
	explore(t, predicted(t, `module "vpc" { source = "acme/vpc/aws" }`)).presses("G").sees("module.vpc", "not installed", "acme/vpc/aws")
	explore(t, predicted(t, "variable \"n\" {}\nresource \"terraform_data\" \"a\" { count = var.n }")).
		sees("terraform_data.a[*]", "how many is not known").presses("4").sees("count is not known")
	explore(t, predicted(t, "locals {}")).sees("There are no resources here.").presses("4").sees("No block here uses count")
}

func TestAnUnknownProviderMayUpdateOrReplace(t *testing.T) {
	const block = `resource "acme_widget" "a" { size = %d }`
	h := explore(t, edited(t, fmt.Sprintf(block, 1), fmt.Sprintf(block, 2))).
		sees("~?1", "~?  acme_widget.a", "may replace", "Update or replace", "Not certain", "size = 1 → 2").seesNo("-/+")
	h.presses("f").sees("only update or replace").presses("enter").sees("~? acme_widget.a")
}

func TestAPossibleCauseIsNotStatedAsFact(t *testing.T) {
	explore(t, recorded(t, "two-causes")).sees("Replaced, possibly because")
}

func TestFoldsOutlastASearch(t *testing.T) {
	explore(t, recorded(t, "cluster-image")).presses("hh").seesNo("[1]").presses("/join", "enter", "esc").sees("×3").seesNo("[1]")
}

func TestInstancesKeepTheirNameWhenTheBlockScrollsAway(t *testing.T) {
	var blocks string
	for _, name := range []string{"a", "b", "c", "d"} {
		blocks += fmt.Sprintf("resource \"terraform_data\" %q { count = 12 }\n", name)
	}
	h := explore(t, predicted(t, blocks)).presses("G")
	if top := strings.Split(h.text(), "\n")[2]; !strings.Contains(top, "terraform_data.a[7]") {
		t.Error(h.text())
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
		explore(b, analyse(b, input, err)).sees("forces replacement")
	}
}
