package term

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Package eval tests verdicts on whole expressions, against concrete values. These tests are of tokens themselves.

func leaf(name string) cty.Value {
	return Term{Source: Variable, Name: name, Type: cty.String, Sure: NotNull}.Value()
}

func TestOnlyATermMakesAToken(t *testing.T) {
	token := leaf("var.a").AsString()
	if leaf("var.a").AsString() != token || leaf("var.b").AsString() == token {
		t.Error("tokens are equal exactly when their terms are")
	}
	forged := strings.TrimSuffix(token, seal()) + privateUse([]byte("AAAAAA"))
	if In(cty.StringVal(forged)) || Spell(forged+"-"+token) != forged+"-(var.a)" {
		t.Errorf("text without the seal is taken for a token: %q", Spell(forged+"-"+token))
	}
}

func TestWordsHoldNoSecret(t *testing.T) {
	secret := cty.StringVal("hunter2").Mark(model.Sensitive)
	part, _ := Get(leaf("var.a"), secret)
	for _, value := range []cty.Value{part, If(leaf("var.b"), secret, cty.StringVal("b")), Equal(leaf("var.a"), secret), Applied("startswith", cty.Bool, NotNull, leaf("var.a"), secret)} {
		text, _ := model.TextOf(value)
		if words := Spell(text) + Condition(value); strings.Contains(words, "hunter2") || !value.IsMarked() {
			t.Errorf("%q is spelled from a secret, and is marked: %v", words, value.IsMarked())
		}
	}
}

func TestTextsDifferOnlyByWhatIsKnown(t *testing.T) {
	expand := strings.NewReplacer("A", leaf("var.a").AsString(), "B", leaf("var.b").AsString())
	for _, test := range []struct {
		was, now string
		want     Verdict
	}{
		{"x-A", "x-A", Same}, {"x-A", "y-A", Differs}, {"A-x", "A-y", Differs}, {"A", "A-x", Differs}, {"A-x-B", "A-y-B", Differs},
		{"x-A", "x-B", Unsure}, {"x-A", "x-1", Unsure}, {"A:B", "x-1", Differs}, {"AB", "BA", Unsure}, {"x", "xA", Unsure},
	} {
		if got := Compare(cty.StringVal(expand.Replace(test.now)), cty.StringVal(expand.Replace(test.was))).Verdict; got != test.want {
			t.Errorf("%s → %s: verdict %d, want %d", test.was, test.now, got, test.want)
		}
	}
}

func TestForgetLeavesNoToken(t *testing.T) {
	value := cty.ObjectVal(map[string]cty.Value{
		"known": cty.True, "set": cty.SetVal([]cty.Value{leaf("var.a")}), "keyed": cty.ObjectVal(map[string]cty.Value{leaf("var.a").AsString(): cty.True}),
	})
	if got := Forget(value); In(got) || got.GetAttr("known") != cty.True || got.GetAttr("set").IsKnown() || got.GetAttr("keyed").IsKnown() {
		t.Errorf("got %#v", got)
	}
}
