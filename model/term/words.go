package term

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Spell puts words in brackets in the place of each token: "logs-(account_id of data.aws_caller_identity.me)".
// They hold nothing that is marked as a secret. Any other is for the caller to look for.
func Spell(text string) string {
	if !InText(text) {
		return text
	}
	var spelled strings.Builder
	for piece, t := range Pieces(text) {
		if t != nil {
			piece = "(" + t.String() + ")"
		}
		spelled.WriteString(piece)
	}
	return spelled.String()
}

// String names the term in a few words.
func (t *Term) String() string {
	if name, ok := t.reference(); ok {
		return name
	}
	if t.Op == Choice && t.outcomes == 2 && len(t.Args) == 3 {
		c := cases{on: t.Args[0], named: map[string]cty.Value{}, other: cty.False}
		for name, value := range t.Args[1].AsValueMap() {
			if c.named[name] = cty.True; isShort(value) && isShort(t.Args[2]) {
				return operand(value, 0) + " where " + Condition(c.value(true)) + ", else " + operand(t.Args[2], 0)
			}
		}
	}
	return "from " + t.origins()
}

// isShort reports whether a value is a constant that can stand in a sentence.
func isShort(value cty.Value) bool {
	const mostBytes = 40
	text, _ := model.TextOf(value)
	return value.IsKnown() && !value.IsMarked() && !model.HasElements(value) && len(text) <= mostBytes && !InText(text)
}

func (t *Term) origins() string {
	var names []string
	for _, leaf := range t.Leaves() {
		if leaf.Source != Iteration {
			names = append(names, leaf.Name)
		}
	}
	slices.Sort(names)
	if names = slices.Compact(names); len(names) > 2 {
		names = append(names[:2], "more")
	}
	if len(names) == 0 {
		return "the instance"
	}
	return strings.Join(names, " and ")
}

// reference spells a leaf, or a part of one at known keys.
func (t *Term) reference() (string, bool) {
	var path model.Path
	for t != nil && (t.Op == Part || t.Op == Call && t.Name == instanceCall) {
		if key, ok := model.KeyOf(t.Args[1]); t.Op == Part {
			if !ok || In(t.Args[1]) || t.Args[1].IsMarked() {
				return "", false
			}
			path = append(model.Path{key}, path...)
		}
		t = Of(t.Args[0])
	}
	switch {
	case t == nil || t.Op != Leaf || t.Source == Iteration:
		return "", false
	case path == nil || t.Source == Variable:
		return t.Name + path.Suffix(), true
	case t.Source == Renewed:
		return "new " + path.String() + " of " + t.Name, true
	}
	return path.String() + " of " + t.Name, true
}

// Leaves lists the leaves that a term is made of, without those that they were asked with.
func (t *Term) Leaves() (leaves []*Term) {
	seen := map[*Term]bool{}
	var visit func(*Term) bool
	visit = func(t *Term) bool {
		if seen[t] {
			return false
		}
		if seen[t] = true; t.Op == Leaf {
			leaves = append(leaves, t)
		}
		if t.Op != Leaf || t.Source == Iteration {
			for _, argument := range t.Args {
				Any(argument, visit)
			}
		}
		return false
	}
	visit(t)
	return leaves
}

// LeavesOf is Leaves for all the tokens in a value.
func LeavesOf(value cty.Value) []*Term {
	if value == cty.NilVal {
		return nil
	}
	return (&Term{Op: Call, Args: []cty.Value{value}}).Leaves()
}

// Condition words a condition to follow "where": `the workspace is "prod"`.
func Condition(condition cty.Value) string { return conditionOf(condition, true) }

func conditionOf(condition cty.Value, holds bool) string {
	c, isChoice := casesOf(condition)
	if !isChoice {
		return test(condition, holds)
	}
	var yes, no []string
	for _, name := range slices.Sorted(maps.Keys(c.named)) {
		if plain, _ := c.named[name].Unmark(); plain == cty.BoolVal(!holds) {
			no = append(no, model.Quote(name))
		} else {
			yes = append(yes, model.Quote(name))
		}
	}
	deeper := ""
	if In(cty.TupleVal(Of(condition).Args[1:])) {
		deeper = ", and more holds"
	}
	other, _ := c.pick(otherwise).Unmark()
	switch _, isTest := c.named["true"]; {
	case isTest && len(c.named) == 1:
		return conditionOf(c.on, yes != nil) + deeper
	case c.on.IsMarked():
		return operand(c.on, callDepth) + " has certain values"
	case other == cty.NilVal || other == cty.BoolVal(!holds) || no == nil:
		return operand(c.on, callDepth) + " is " + strings.Join(yes, " or ") + deeper
	}
	return operand(c.on, callDepth) + " is not " + strings.Join(no, " or ") + deeper
}

// verbs word the tests that read well as a sentence, when they hold and when they do not.
var verbs = map[string][2]string{
	"==": {"is", "is not"}, "startswith": {"starts with", "does not start with"}, "endswith": {"ends with", "does not end with"},
	"strcontains": {"contains", "does not contain"}, "contains": {"contains", "does not contain"},
	">": {"is over", "is at most"}, "<": {"is under", "is at least"}, ">=": {"is at least", "is under"}, "<=": {"is at most", "is over"},
}

func test(condition cty.Value, holds bool) string {
	form := 0
	if !holds {
		form = 1
	}
	if t := Of(condition); t != nil && t.Op == Call && verbs[t.Name] != [2]string{} {
		if subject, prefix, ok := countsPrefix(t.Args[0]); ok {
			switch count := operand(t.Args[1], 0); {
			case t.Name == ">" && count == "0", t.Name == "==" && count == "1":
				return subject + " " + verbs["startswith"][form] + " " + prefix
			case t.Name == "==" && count == "0":
				return subject + " " + verbs["startswith"][1-form] + " " + prefix
			}
		}
		verb := verbs[t.Name]
		return operand(t.Args[0], callDepth) + " " + verb[form] + " " + operand(t.Args[1], callDepth)
	}
	return operand(condition, callDepth) + [2]string{" is true", " is false"}[form]
}

// countsPrefix recognises how a prefix was tested before there was startswith: length(regexall("^prod", x)), which is 1 or 0.
func countsPrefix(value cty.Value) (subject, prefix string, ok bool) {
	count := Of(value)
	if count == nil || value.IsMarked() || count.Op != Call || count.Name != "length" || len(count.Args) != 1 {
		return "", "", false
	}
	matches := Of(count.Args[0])
	if matches == nil || matches.Op != Call || matches.Name != "regexall" || len(matches.Args) != 2 || !isShort(matches.Args[0]) {
		return "", "", false
	}
	pattern, _ := model.TextOf(matches.Args[0])
	prefix, anchored := strings.CutPrefix(pattern, "^")
	return operand(matches.Args[1], callDepth), model.Quote(prefix), anchored && regexp.QuoteMeta(prefix) == prefix
}

// callDepth is how many calls within each other a condition spells out.
const callDepth = 2

func operand(value cty.Value, depth int) string {
	plain, _ := value.Unmark()
	text, isText := model.TextOf(value)
	switch t := Of(value); {
	case t != nil:
		if name, ok := t.reference(); ok {
			return name
		}
		if t.Op != Call || depth == 0 || len(t.Args) > 3 || !hclsyntax.ValidIdentifier(t.Name) {
			return "a value from " + t.origins()
		}
		var args []string
		for _, argument := range t.Args {
			args = append(args, operand(argument, depth-1))
		}
		return t.Name + "(" + strings.Join(args, ", ") + ")"
	case InText(text):
		return "a text " + Origin(value)
	case !isShort(value):
		return "a given value"
	case value.IsNull():
		return "null"
	case isText:
		return model.Quote(text)
	case plain.Type() == cty.Number:
		return plain.AsBigFloat().Text('g', 15)
	}
	return strconv.FormatBool(plain.True())
}

// Origin says which leaves the tokens in a value come from: "from data.aws_subnets.all".
func Origin(value cty.Value) string {
	return "from " + (&Term{Op: Call, Args: []cty.Value{value}}).origins()
}
