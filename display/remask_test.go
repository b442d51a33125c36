package display

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display/secret"
)

func TestMaskingTwiceChangesNothing(t *testing.T) {
	secrets := secret.New()
	secrets.Add("sensitive", "walrus")
	mask := NewMasker(secrets)
	if got := mask.Text(mask.Text("a walrus is sensitive").String()).String(); got != "a (sensitive) is (sensitive)" {
		t.Errorf("got %s", got)
	}
}

func TestADiagnosticHidesASecretThatWasLearnedLate(t *testing.T) {
	secrets := secret.New()
	secrets.Add("walrus")
	at := &hcl.Range{Filename: "main.tf", Start: hcl.Pos{Line: 2, Column: 1}, End: hcl.Pos{Line: 2, Column: 2}}
	got := NewMasker(secrets).Diagnostic(&hcl.Diagnostic{Summary: "No walrus", Detail: "A walrus.", Subject: at}, []string{"", `a = "walrus"`})
	if strings.Count(got.String(), Sensitive) != 3 {
		t.Errorf("got\n%s", got)
	}
}
