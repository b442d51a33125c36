package model

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
)

// Error is a fault at a place in the source. The detail states the rule in a sentence.
func Error(at hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	return &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: fmt.Sprintf(format, args...), Subject: &at}
}

// Warning is like Error, for what may be no fault.
func Warning(at hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	diagnostic := Error(at, summary, format, args...)
	diagnostic.Severity = hcl.DiagWarning
	return diagnostic
}
