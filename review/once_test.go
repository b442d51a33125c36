package review

import (
	"testing"

	"planwalk/display"
	"planwalk/model"
)

func TestInheritedGapsAreToldOnceAfterTheirOrigin(t *testing.T) {
	gap := func(subject string, hides model.Verbs, isInherited bool, stacks ...string) *Gap {
		return &Gap{Gap: model.Gap{Subject: subject, Hides: hides, IsInherited: isInherited}, Stacks: display.Masker{}.Texts(stacks)}
	}
	r := &Report{Gaps: []*Gap{gap("a", model.AnyVerb, true, "b", "c"), gap("main.tf", model.AnyVerb, false, "a"), gap("b", model.AnyVerb, true, "c", "d"), gap("var.x", 0, false, "a")}}
	told := r.GapsOnce()
	if len(told) != 3 || told[0].Subject != "main.tf" || told[1].Subject != "3 stacks" || told[1].Hides == 0 || len(r.Gaps[0].Stacks) != 2 {
		t.Errorf("%d gaps are told, and the first two are %s and %s", len(told), told[0].Subject, told[1].Subject)
	}
}
