package display

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/model"
	"planwalk/model/term"
)

func masking(secrets ...string) Masker {
	set := secret.New()
	set.Add(secrets...)
	return NewMasker(set)
}

// marked spells texts with their placeholders in angle brackets, and a bar between them.
func marked(texts ...Text) string {
	var lines []string
	for _, text := range texts {
		line := ""
		for stretch, isPlaceholder := range text.Stretches() {
			if isPlaceholder {
				stretch = "<" + stretch + ">"
			}
			line += stretch
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "|")
}

func TestMaskerHidesBeforeAnythingIsCut(t *testing.T) {
	mask := masking("hunter2-hunter2")
	address := model.Instance{}
	address.Type, address.Name, address.Key = "user", "all", model.StringKey("hunter2-hunter2")
	document, _ := json.Marshal([]any{mask.Text("a\thunter2-hunter2"), mask.Verbatim("a\thunter2-hunter2")})
	check(t, []example{
		{marked(mask.Text("pw=hunter2-hunter2\x1b[2J\n")), `pw=<(sensitive)>\u001b[2J\n`},
		{marked(mask.Text("pw=hunter2-hunter2").Truncate(9)), "pw=<(sens…>"},
		{marked(mask.Block("a\tb\r\nhunter2-hunter2").Lines()...), "a   b|<(sensitive)>"},
		{mask.Short(cty.StringVal("is hunter2-hunter2"), 12).String(), Sensitive},
		{mask.Address(address).String(), `user.all["(sensitive)"]`},
		{string(document), `["a\\t(sensitive)","a\t(sensitive)"]`},
		{Masker{}.Text("https://me:letmein99@example.com").String(), "https://me:(sensitive)@example.com"},
		{Masker{}.Value(cty.StringVal("x").Mark(model.Sensitive)).String(), Sensitive},
	})
}

func TestMaskerNoticesALateSecret(t *testing.T) {
	set := secret.New()
	mask := NewMasker(set)
	early := mask.Text("hunter2")
	set.Add("hunter2")
	check(t, []example{{early.String(), "hunter2"}, {mask.Text("hunter2").String(), Sensitive}})
}

func TestTextKeepsItsPlaceholders(t *testing.T) {
	unknown := asPlaceholder(Unknown)
	check(t, []example{
		{marked(Format("%-3s|%3s|%s 100%%", Lit("界"), Int(7), unknown)), "界 |  7|<(known after apply)> 100%"},
		{marked(Format("%d:%02d", 3, 4), Format("%s %s", Lit("a")), Format("%s", Lit("a"), Lit("b"))), "3:04|a %!s|a%!(EXTRA)"},
		{marked(Format("  id = %s now", unknown).Wrap(16)...), "  id = <(known>|  <after apply)>|  now"},
		{marked(Format(" a \n %s ", unknown).OneLine().Capitalized()), "A <(known after apply)>"},
		{marked(Listed([]Text{Lit("a"), unknown, Lit("c")}, 2)), "a, <(known after apply)> and 1 more"},
		{marked(Columns([][]Text{{unknown, Lit("x")}, {Lit("y"), {}}})...), "<(known after apply)>  x|y"},
	})
	if Concat(unknown, Lit("a")).Slice(len(Unknown), len(Unknown)+1) != Lit("a") {
		t.Error("equal texts do not compare as equal")
	}
}

func TestOnlyRealPlaceholdersAreMarked(t *testing.T) {
	mask, token := masking("hunter2"), term.Term{Source: term.Unevaluated, Name: `data.user.all["hunter2"]`, Type: cty.String}.Value()
	const words = `<(data.user.all["(sensitive)"])>`
	check(t, []example{
		{marked(mask.Value(cty.TupleVal([]cty.Value{cty.DynamicVal, cty.StringVal(Unknown), cty.StringVal("hunter2")}))), `[<(known after apply)>, "(known after apply)", <(sensitive)>]`},
		{marked(mask.Text("(id of aws_vpc.main)")), "(id of aws_vpc.main)"},
		{marked(mask.Value(token)), "<(sensitive)>"},
		{marked(mask.Text("to " + token.AsString())), "to " + words},
		{marked(masking().Value(cty.StringVal("a-" + token.AsString()))), `"a-<(data.user.all[\"hunter2\"])>"`},
	})
}
