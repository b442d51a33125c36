package display

import (
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/hcl/v2"

	"planwalk/model"
)

type example struct{ got, want string }

func check(t *testing.T, examples []example) {
	t.Helper()
	for i, e := range examples {
		if e.got != e.want {
			t.Errorf("example %d:\n got %q\nwant %q", i, e.got, e.want)
		}
	}
}

func joined(lines []string) string { return strings.Join(lines, "\n") }

func TestSafe(t *testing.T) {
	check(t, []example{
		{Safe("日本 é \uFFFD"), "日本 é \uFFFD"},
		{Safe("a\x1b[2J\a\x7f\u009b\u202e\u2066\u2028\xff\n\r\t"), `a\u001b[2J\u0007\u007f\u009b\u202e\u2066\u2028\xff\n\r\t`},
		{SafeLines("a\tb\r\n日本\tc\rd\n"), "a   b\n日本    c\\rd\n"},
	})
}

func TestLayout(t *testing.T) {
	check(t, []example{
		{Truncate("日本語です", 6), "日本…"},
		{Truncate("e\u0301e\u0301e\u0301", 2), "e\u0301…"},
		{Truncate("abc", 3), "abc"},
		{Truncate("abc", 0), ""},
		{Pad("日e\u0301", 5), "日e\u0301  "},
		{joined(Wrap("pass --show-sensitive to see\n\n  one two three four five", 18)), "pass\n--show-sensitive\nto see\n\n  one two three\n  four five"},
		{joined(Wrap("日本語です a", 5)), "日本\n語で\nす a"},
		{joined(Wrap("日本", 0)), "日\n本"},
		{joined(Table([][]string{{"名前", "b", "c"}, {"x", "long", ""}, {"y"}})), "名前  b     c\nx     long\ny"},
	})
}

func TestMarkdown(t *testing.T) {
	check(t, []example{
		{MarkdownText("aws_vpc._a[0] <b>*x*</b> &lt;\n"), `aws_vpc.\_a\[0\] \<b\>\*x\*\</b\> \&lt;\\n`},
		{MarkdownText("- a-b"), `\- a-b`},
		{MarkdownText("12. of 1.5"), `12\. of 1.5`},
		{MarkdownCell("a|b\r\nc\n"), `a\|b<br>c`},
		{MarkdownCode("a`b"), "``a`b``"},
		{MarkdownCode("`a"), "`` `a ``"},
		{MarkdownCodeCell("a|b"), "`a\\|b`"},
		{MarkdownFence("diff", "```\n\x1b\n"), "````diff\n```\n\\u001b\n````"},
	})
}

func TestWords(t *testing.T) {
	keys := func(indexes ...int) (keys []model.Key) {
		for _, index := range indexes {
			keys = append(keys, model.IntKey(index))
		}
		return keys
	}
	names := func(names ...string) (keys []model.Key) {
		for _, name := range names {
			keys = append(keys, model.StringKey(name))
		}
		return keys
	}
	check(t, []example{
		{Duration(0), "0s"}, {Duration(1540 * time.Millisecond), "1.5s"}, {Duration(59700 * time.Millisecond), "1m"}, {Duration(125000 * time.Millisecond), "2m5s"},
		{Duration(time.Hour), "1h"}, {Duration(70 * time.Minute), "1h10m"},
		{Count(1, "cause"), "1 cause"}, {Count(0, "key"), "0 keys"}, {Count(1200, "dependency"), "1,200 dependencies"}, {Count(2, "match"), "2 matches"},
		{Location(hcl.Range{Filename: "a\x1b.tf", Start: hcl.Pos{Line: 16}}), `a\u001b.tf:16`}, {Location(hcl.Range{}), ""},
		{Nearest("imgae", []string{"size", "image"}), "image"}, {Nearest("cat", []string{"hat", "bat"}), "bat"},
		{Nearest("x", []string{"y"}), ""}, {Nearest("region", []string{"zone"}), ""},
		{Keys(keys(2, 0, 1, 1)), "[0..2]"}, {Keys(keys(0, 4, 5, 6)), "[0,4..6]"}, {Keys(keys(0, 2, 4, 6, 7)), "[0,2,+3]"},
		{Keys(names("e", "d", "c", "b", "a")), `["a","b",+3]`}, {Keys(names("a", "b", "\a")), `["\u0007","a","b"]`},
		{Keys([]model.Key{model.NoKey}), ""}, {Keys([]model.Key{model.AnyKey}), "[*]"},
	})
}

func TestDiagnostic(t *testing.T) {
	spell := func(source string, line, column, endLine, endColumn int) string {
		at := hcl.Range{Filename: "main.tf", Start: hcl.Pos{Line: line, Column: column}, End: hcl.Pos{Line: endLine, Column: endColumn}}
		return strings.TrimPrefix(Diagnostic(&hcl.Diagnostic{Summary: "Bad", Subject: &at}, []byte(source)), "Error: Bad\n")
	}
	check(t, []example{
		{Diagnostic(&hcl.Diagnostic{Severity: hcl.DiagWarning, Summary: "a\a", Detail: "b\nc"}, nil), "Warning: a\\u0007\n  b\n  c"},
		{spell("a\r\n\t名 = var.x\r\n", 2, 6, 2, 11), "  on main.tf:2\n  2 │     名 = var.x\n    │          ^^^^^"},
		{spell("a = [\n  1]\n", 1, 5, 2, 5), "  on main.tf:1\n  1 │ a = [\n    │     ^\n  2 │   1]\n    │   ^^"},
		{spell("a\n", 1, 50, 2, 1), "  on main.tf:1\n  1 │ a\n    │  ^"},
		{spell("a\n", 9, 1, 9, 2), "  on main.tf:9"},
		{
			spell(strings.Repeat("a", 500)+"X", 1, 501, 1, 502),
			"  on main.tf:1\n  1 │ …" + strings.Repeat("a", 40) + "X\n    │ " + strings.Repeat(" ", 41) + "^",
		},
	})
}

func FuzzTextStaysSafe(f *testing.F) {
	f.Add("a\x1b]0;x\a\xff\u202e\n日本\t", 3)
	f.Fuzz(func(t *testing.T, text string, width int) {
		width %= 200
		at := hcl.Range{Filename: text, Start: hcl.Pos{Line: 1, Column: width}, End: hcl.Pos{Line: 2, Column: width}}
		before, after := str(text+"a"), str(text+"\n"+text)
		left, right := Pair(before, after, width)
		for _, out := range []string{
			Safe(text), SafeLines(text), MarkdownCell(text), left, right, Short(after, width), string(JSON(after)), joined(Lines(after)),
			joined(Wrap(SafeLines(text), width)), Diagnostic(&hcl.Diagnostic{Summary: text, Detail: text, Subject: &at}, []byte(text)),
			spelled(Masker{}.Diff(str(text), after, nil, true)), spelled(Masker{}.Diff(model.Null, str(text), nil, true)),
		} {
			if SafeLines(out) != out {
				t.Errorf("unsafe: %q", out)
			}
		}
	})
}
