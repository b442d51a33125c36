package funcs

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

func TestLimits(t *testing.T) {
	aliases := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	bomb, err := gzipText(strings.Repeat("a", model.MaxValueBytes+1))
	if err != nil {
		t.Fatal(err)
	}
	const wide = `format("%20000s", "")`
	for want, exprs := range map[error][]string{
		model.ErrValueSize: {
			`setproduct(range(1000), range(1000), range(1000))`,
			`format("%9999999999s", "")`, `format("%.9999999999f", 1)`, `format("%d", "1e100000000")`,
			`format(replace(` + wide + `, " ", "%[1]s"), ` + wide + `)`,
			`formatlist("%999999s", range(1000))`, `indent(1e12, "a")`,
			`replace(` + wide + `, "", ` + wide + `)`, `replace(` + wide + `, "/ /", ` + wide + `)`,
			`join(` + wide + `, range(1000))`, `split("", format("%2000000s", ""))`,
			`regexall("()()()()()()()()()", format("%200000s", ""))`,
			`tostring(1e100000000)`, `tostring(1e-1000000)`, `tonumber("1e100000000")`, `upper(1e100000000)`,
			`ceil("1e100000000")`, `pow(1e100000000, 2)`, `range(1e100000000)`, `sum(["1e100000000", 1])`,
			`toset([1e100000000])`, `jsonencode([1e100000000])`, `jsondecode("1e100000000")`,
			`parseint(replace(format("%99999s", ""), " ", "9"), 10)`,
			fmt.Sprintf("yamldecode(%q)", aliases), `yamldecode("1e100000000: a")`, fmt.Sprintf("base64gunzip(%q)", bomb),
			`csvdecode("${` + wide + `}${replace(` + wide + `, " ", "\na")}")`,
		},
		model.ErrNesting: {
			`jsondecode(replace(` + wide + `, " ", "["))`, `yamldecode(replace(` + wide + `, " ", "["))`,
			`yamldecode(replace(format("%300s", ""), " ", "- "))`,
		},
	} {
		for _, expr := range exprs {
			if _, err := evaluate(t, New(model.Tofu, nil), expr); !errors.Is(err, want) {
				t.Errorf("%.80s: %v, want %v", expr, err, want)
			}
		}
	}
}

func TestSharedStructure(t *testing.T) {
	doubled := cty.StringVal("a")
	for range 80 {
		doubled = cty.TupleVal([]cty.Value{doubled, doubled})
	}
	for _, v := range []cty.Value{doubled, cty.NullVal(doubled.Type())} {
		if got := Weigh(v, 1000); got <= 1000 || got > 1100 {
			t.Errorf("weighs %d, want just past the budget", got)
		}
	}
	for _, name := range []string{"flatten", "jsonencode"} {
		if _, err := New(model.Terraform, nil).Call(name, []cty.Value{doubled}); !errors.Is(err, model.ErrValueSize) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
