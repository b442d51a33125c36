package config

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// agrees fails if the quick reader takes a text that hcl reads otherwise, or finds fault with. It reports whether it took it.
func agrees(t *testing.T, text string) bool {
	t.Helper()
	counted := 0
	body, isRead := readQuickly("a.tf", []byte(text), hcl.InitialPos, func(q *quick) *Body {
		defer func() { counted = q.tokens }()
		return q.file()
	})
	if !isRead {
		return false
	}
	file, diags := hclsyntax.ParseConfig([]byte(text), "a.tf", hcl.InitialPos)
	tokens, _ := hclsyntax.LexConfig([]byte(text), "a.tf", hcl.InitialPos)
	if diags = slices.Concat(diags, heredocWithCRLF(slices.Values(tokens))); diags != nil {
		t.Errorf("%.300q is taken, though hcl says %v", text, diags)
	} else if !reflect.DeepEqual(body, nativeBody(file.Body.(*hclsyntax.Body))) {
		t.Errorf("%.300q is read otherwise than hcl reads it", text)
	} else if counted < len(tokens) {
		t.Errorf("%.300q has %d tokens, and %d were counted", text, len(tokens), counted)
	}
	return true
}

func agreesOnTemplate(t *testing.T, text string) bool {
	t.Helper()
	template, isRead := readQuickly("a.tpl", []byte(text), hcl.InitialPos, (*quick).templateFile)
	if isRead {
		if want, diags := hclsyntax.ParseTemplate([]byte(text), "a.tpl", hcl.InitialPos); diags != nil || !reflect.DeepEqual(template, want) {
			t.Errorf("the template %.300q is read otherwise than hcl reads it: %v", text, diags)
		}
	}
	return isRead
}

var ordinaryTexts = []string{
	"", "\n", "# only", "/* a\n é */ a = 1 // b\r\nb = 2\r\n",
	"a \"b\" c {\n  d = 1.5e3\n\n  e {}\n  f { g = null }\n}\n",
	"a = -b.c[0].d[\"e\"][f].0 + !g * (1 - 2) / 3 % 4 >= 5 || h && i != j ? true : k <= l ? false : m\n",
	"a = b[*].c[0][d].e\nf = g.*.h.0.i[1]\nj = k.*\nl = m[*]\n",
	"a = f(1, [2, 3, ], g()...)\nb = p::q::r(\n1,\n)\n",
	"a = { b = 1, (c) : 2\n  \"d\" = {}\n  e.f = 3 # g\n}\n",
	"a = [for k, v in b : v if k]\nc = {\n for v in d : v => 1... if v\n}\n",
	"a = \"\"\nb = \"${c}\"\nd = \"é\\n\\\"$${e} 5% $f %%{ ${g[\"h\"]}i\"\n",
	"a = <<EOT\n b ${c}\n$d 5% $${e}\n\nEOT\nf = <<-X\n    g\n\n      ${h} i\n    ké\n  X\nj = <<E\nE\n",
}

func TestOrdinaryTextIsReadQuickly(t *testing.T) {
	for _, text := range ordinaryTexts {
		if !agrees(t, text) {
			t.Errorf("%q is declined", text)
		}
	}
	if !agreesOnTemplate(t, "#!/bin/sh\necho $A ${b} $${c} 5% é\n") {
		t.Error("a plain template is declined")
	}
}

var fragments = strings.Split(`a|b-c|e|for|in|if|EOT|X|0|1.|e5|null| | |	|"|"|\|\n|\u00e9|$|$|%|${|%{|~|{|}|}|[|]|(|)|*|.|...|,|=|=>|:|::|?|-|!|<|<<|&&|/|#|//|/*|*/|é|`+
	"\n|\n|\r\n|\r|\u0301|\u00a0|\u0600|\uFEFF|\x00|\v|\xff|<<EOT\n|<<-EOT\n|\nEOT\n|${a}", "|")

func scribble(random *rand.Rand, most int) (text string) {
	for range random.IntN(most + 1) {
		text += fragments[random.IntN(len(fragments))]
	}
	return text
}

func TestQuickReadingAgreesWithHCLOnDamagedText(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 30_000 {
		text := ordinaryTexts[random.IntN(len(ordinaryTexts))]
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + scribble(random, 2) + text[min(len(text), at+random.IntN(3)):]
		}
		inner := scribble(random, 7)
		for _, text := range []string{text, "a = " + inner, "a = \"" + inner + "\" # b", "a = <<-EOT\n  " + inner + "\n  b\nEOT\n", "a = <<EOT\n" + inner + "\nEOT\n"} {
			if agrees(t, text) {
				taken++
			}
		}
		if agreesOnTemplate(t, inner); t.Failed() {
			return
		}
	}
	if taken < 30_000 {
		t.Errorf("only %d texts were taken, so little was compared", taken)
	}
}

func TestQuickReadingAgreesWithHCLOnTheLessons(t *testing.T) {
	taken, all := 0, 0
	err := filepath.WalkDir("../../assets", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{".tf", ".tfvars", ".hcl"}, filepath.Ext(name)) {
			var text []byte
			text, err = os.ReadFile(name)
			if all++; agrees(t, string(text)) {
				taken++
			}
		}
		return err
	})
	if err != nil || taken <= all*9/10 {
		t.Errorf("%d of %d files were taken: %v", taken, all, err)
	}
}

func TestTextNearALimitIsLeftToHCL(t *testing.T) {
	for _, value := range []string{
		strings.Repeat("[", 100) + strings.Repeat("]", 100), strings.Repeat(`"${`, 100) + "1" + strings.Repeat(`}"`, 100), strings.Repeat("-", 2000) + "1",
		"1" + strings.Repeat("+1", 2000), "a" + strings.Repeat("[b]", 2000), "a" + strings.Repeat("[*]", 2000), strings.Repeat("a ? b : ", 2000) + "c",
	} {
		if agrees(t, "a = "+value) {
			t.Errorf("%.20s… is taken", value)
		}
	}
}
