package widget

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"planwalk/display"
	"planwalk/display/secret"
)

var mask display.Masker

func drawn(width, height int, draw func(Canvas)) string {
	var screen Screen
	draw(screen.Reset(width, height))
	return screen.Render(&Theme{})
}

func TestPutClipsAndEscapes(t *testing.T) {
	for want, draw := range map[string]func(Canvas){
		"abcde…": func(c Canvas) { c.Put(0, 0, Plain.Line(display.Lit("abcdefg"))) },
		"日本 …":   func(c Canvas) { c.Put(0, 0, Plain.Line(display.Lit("日本語学"))) },
		" x本  ": func(c Canvas) {
			c.Put(0, 0, Plain.Line(display.Lit("日本")))
			c.Put(1, 0, Plain.Line(display.Lit("x")))
		},
		" 本   ":  func(c Canvas) { c.Put(-1, 0, Plain.Line(display.Lit("日本"))) },
		`\u001b`: func(c Canvas) { c.Put(0, 0, Line{{Text: mask.Text("\x1b")}}) },
	} {
		if got := drawn(6, 1, draw); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestListMakesOnlyRowsInView(t *testing.T) {
	var list List
	list.SetLen(20_000)
	list.Move(50_000)
	var asked []int
	drawn(10, 3, func(c Canvas) {
		list.Draw(c, true, func(index, _ int) Line { asked = append(asked, index); return nil })
	})
	if len(asked) != 3 || asked[2] != 19_999 {
		t.Errorf("asked for rows %v", asked)
	}
}

func TestHighlightKeepsEveryCharacter(t *testing.T) {
	for _, text := range []string{"", "a = \"x${b}\" # c", "a = <<E\n  ${x}\nE\nb", "\"open\n/* never closed", "\uFEFFa = é", "x"} {
		var lines []string
		for _, line := range Highlight(mask.Block(text)) {
			lines = append(lines, line.String())
		}
		if got := strings.Join(lines, "\n"); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}

func TestSourceMarksTheRangePastTabsAndWideText(t *testing.T) {
	var source Source
	at := hcl.Range{Filename: "a.txt", Start: hcl.Pos{Line: 1, Column: 6}, End: hcl.Pos{Line: 1, Column: 11}}
	source.Show(mask, []string{"\t名 = var.a + 1"}, at, map[int]Mark{1: {Text: display.Lit("note")}})
	got := drawn(40, 1, source.Draw)
	if !strings.Contains(got, "4mvar.a\x1b") || !strings.Contains(ansi.Strip(got), "◆ note") {
		t.Errorf("got %q", got)
	}
}

func TestInputEdits(t *testing.T) {
	var in Input
	in.Insert("one\ntwo thrée")
	for _, key := range []string{"ctrl+w", "backspace", "home", "backspace", "delete", "end", "delete", "left"} {
		in.Edit(key)
	}
	if in.Insert("X"); in.String() != "ne twXo" {
		t.Errorf("got %q", in.String())
	}
}

func TestAnAddressGivesUpItsModulesAndThenItsMiddle(t *testing.T) {
	line := Address.Line(display.Lit(`module.a["x.y"].module.b.aws_route_table_association.private[0]`))
	for width, want := range map[int]string{
		80: line.String(),
		56: `…a["x.y"].…b.aws_route_table_association.private[0]`,
		42: "…b.aws_route_table_association.private[0]",
		36: "…route_table_association.private[0]",
		30: "…route_…association.private[0]",
	} {
		if got := strings.TrimSpace(line.Truncate(width).String()); got != want {
			t.Errorf("at %d: got %s, want %s", width, got, want)
		}
	}
	for width := range 40 {
		if got := Address.Line(display.Lit(`module.東京.a.b["日本語の長い名前です"]`)).Truncate(width); got.Width() > width {
			t.Errorf("%s is wider than %d", got, width)
		}
	}
}

func TestSourcePansToARangeThatIsOutOfView(t *testing.T) {
	var source Source
	at := hcl.Range{Filename: "a.tf", Start: hcl.Pos{Line: 1, Column: 54}, End: hcl.Pos{Line: 1, Column: 59}}
	source.Show(mask, []string{"a" + strings.Repeat(" ", 50) + "= var.a"}, at, nil)
	if got := ansi.Strip(drawn(30, 1, source.Draw)); !strings.Contains(got, "= var.a") {
		t.Errorf("got %q", got)
	}
}

func TestAListKeepsThePartInWhichAddressesDiffer(t *testing.T) {
	addresses := []string{
		"module.blue.module.nodes.aws_iam_role_policy_attachment.this[0]", "module.green.module.nodes.aws_iam_role_policy_attachment.this[0]",
		"data.aws_iam_policy_document.dynamodb_endpoint_access_policy", "data.aws_iam_policy_document.generic_endpoint_access_policy",
	}
	var list List
	list.SetLen(len(addresses))
	rows := strings.Split(ansi.Strip(drawn(40, 4, func(c Canvas) {
		list.Draw(c, true, func(i, width int) Line {
			return Spread(Address.Line(mask.Text(addresses[i])), Plain.Line(display.Lit("note")), width)
		})
	})), "\n")
	for i, word := range []string{"blue", "green", "dynamodb", "generic"} {
		if !strings.Contains(rows[i], word) || !strings.HasSuffix(rows[i], " note ") {
			t.Errorf("%q lacks %s or its note", rows[i], word)
		}
	}
}

func TestAddressesThatDifferInOneWordStayApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.StringMatching(`[a-l]{1,9}`), 8, 8).Draw(t, "words")
		at, width := rapid.IntRange(0, 7).Draw(t, "at"), rapid.IntRange(16, 60).Draw(t, "width")
		var addresses []string
		for _, word := range []string{"north", "south", "west"} {
			parts[at] = word
			addresses = append(addresses, fmt.Sprintf(`module.%s.module.%s.%s_%s_%s.%s_%s["%s"]`, parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6], parts[7]))
		}
		var short []string
		for _, text := range Apart(mask.Texts(addresses), width) {
			short = append(short, text.String())
		}
		if slices.Sort(short); len(slices.Compact(short)) != 3 || display.Width(short[0]) > width {
			t.Fatalf("got %q", short)
		}
	})
}

func TestAShortenedKeyKeepsItsBrackets(t *testing.T) {
	for width, want := range map[int]string{34: `…["eu-west-0"].aws_instance.web[0]`, 28: `["…0"].aws_instance.web[0]`, 22: `…aws_instance.web[0]`} {
		if got := Apart([]display.Text{display.Lit(`module.region["eu-west-0"].aws_instance.web[0]`)}, width)[0].String(); got != want {
			t.Errorf("in %d cells: got %s, want %s", width, got, want)
		}
	}
}

func TestPlaceholdersAreDimmedAndTheirLookalikesAreNot(t *testing.T) {
	unknown := display.Format("x = %s", mask.Value(cty.DynamicVal))
	for want, line := range map[string]Line{
		"(known after apply)": Create.Line(unknown),
		"(known a…":           Create.Line(unknown).Truncate(13),
		"(sensitive)":         Create.Line(mask.Text("https://me:letmein99@example.com")),
		"":                    Create.Line(mask.Value(cty.StringVal("(known after apply) (id of aws_vpc.main)"))).Add(Warning, unknown),
	} {
		var screen Screen
		screen.Reset(80, 1).Put(0, 0, line)
		got := ""
		for _, cell := range screen.cells {
			if cell.style == Muted {
				got += cell.text
			}
		}
		if got != want {
			t.Errorf("in %s: dimmed %q, want %q", line, got, want)
		}
	}
}

func TestTextIsLaidOutAgainOnceASecretIsLearnt(t *testing.T) {
	secrets := secret.New()
	var screen Screen
	var text Text
	text.Set(func(int) []Line { return []Line{Plain.Line(display.NewMasker(secrets).Text("hunter2"))} })
	text.Draw(screen.Reset(13, 1))
	secrets.Add("hunter2")
	screen.Invalidate()
	text.Draw(screen.Reset(13, 1))
	if got := ansi.Strip(screen.Render(&Theme{})); got != " (sensitive) " {
		t.Errorf("got %q", got)
	}
}

func TestStylesSurviveLipGloss(t *testing.T) {
	want := (Accent|Bold).Line(display.Lit("é")).Add(Plain, display.Lit(" a ")).Add(Quoted|Reverse, display.Lit("日"))
	if got := FromGloss(mask, want.Gloss()+"\n"+want.Gloss()); len(got) != 2 || !slices.Equal(got[1], want) {
		t.Errorf("got %v, want %v twice", got, want)
	}
}

func TestAHiddenInputShowsNoLetter(t *testing.T) {
	in := Input{Hidden: true}
	in.Insert("hunter2")
	in.Edit("left")
	in.Edit("f5")
	if got := ansi.Strip(drawn(9, 1, in.Draw)); got != "•••••••  " {
		t.Errorf("got %q", got)
	}
}
