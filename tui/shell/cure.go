package shell

import (
	"planwalk/display"
	"planwalk/explain/cause"
)

// Try supposes that a piece of advice is followed, copies its patch, and shows what follows.
func (w *WhatIf) Try(advice cause.Advice) {
	s := w.shell
	edit, err := s.analysis.Trying(advice)
	if err != nil {
		s.Complain(display.Format("Not tried: %s.", s.Mask().Text(err.Error())))
		return
	}
	w.Suppose(edit, nil)
	s.Open(WhatIfKey)
	copyText(s, Subject{Document: s.Mask().Verbatim(edit.Cure.Patch)})
}
