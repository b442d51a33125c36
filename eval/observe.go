package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/loader/config"
)

// Seen is the outcome of one node of an expression. Names holds the variables of the loops around it.
type Seen struct {
	Node   config.Expression
	Names  *hcl.EvalContext
	Value  cty.Value
	Failed bool
}

// Observe evaluates an expression that is not part of the configuration, and tells see of each node, from the inside out.
// It leaves the snapshot as it was: a limit that the expression runs into, and a secret that it makes, are its own.
func (sc *Scope) Observe(expression config.Expression, source string, secrets *secret.Set, see func(Seen)) (Result, hcl.Diagnostics, error) {
	s := sc.Snapshot()
	for _, ref := range config.References(expression) {
		sc.resolve(ref)
	}
	if s.refusal != nil {
		return Result{}, nil, s.refusal
	}
	known, built := s.Secrets, s.textBytes
	defer func() { s.Secrets, s.textBytes, s.refusal = known, built, nil }()
	s.Secrets = secrets
	r := sc.NewRun()
	r.probe = &probe{see: see}
	value, diags := r.Top(expression)
	return Result{value, r.doubt}, sc.withoutSecrets(expression, source, diags), s.refusal
}
