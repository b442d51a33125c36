package widget

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/hashicorp/hcl/v2"
)

func drawn(width, height int, draw func(Canvas)) string {
	var screen Screen
	draw(screen.Reset(width, height))
	return screen.Render(&Theme{})
}

func TestPutClipsAndEscapes(t *testing.T) {
	for want, draw := range map[string]func(Canvas){
		"abcde…": func(c Canvas) { c.Put(0, 0, Plain.Line("abcdefg")) },
		"日本 …":   func(c Canvas) { c.Put(0, 0, Plain.Line("日本語学")) },
		" x本  ":  func(c Canvas) { c.Put(0, 0, Plain.Line("日本")); c.Put(1, 0, Plain.Line("x")) },
		" 本   ":  func(c Canvas) { c.Put(-1, 0, Plain.Line("日本")) },
		`\u001b`: func(c Canvas) { c.Put(0, 0, Line{{Text: "\x1b"}}) },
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
		for _, line := range Highlight(text) {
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
	source.Show([]string{"\t名 = var.a + 1"}, at, map[int]Mark{1: {Text: "note"}})
	got := drawn(40, 1, source.Draw)
	if !strings.Contains(got, "1;4mvar.a\x1b") || !strings.Contains(ansi.Strip(got), "◆ note") {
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
	line := Address.Line(`module.a["x.]\"y"].module.b.aws_route_table_association.private[0]`).Add(Plain, " note")
	for width, want := range map[int]string{
		80: line.String(),
		60: "…module.b.aws_route_table_association.private[0] note",
		45: "…aws_route_table_association.private[0] note",
		35: "aws_route_tabl…tion.private[0] note",
	} {
		if got := line.Truncate(width).String(); got != want {
			t.Errorf("at %d: got %s, want %s", width, got, want)
		}
	}
	for width := range 40 {
		if got := Address.Line(`module.東京.a.b["日本語の長い名前です"]`).Truncate(width); got.Width() > width {
			t.Errorf("%s is wider than %d", got, width)
		}
	}
}

func TestSourcePansToARangeThatIsOutOfView(t *testing.T) {
	var source Source
	at := hcl.Range{Filename: "a.tf", Start: hcl.Pos{Line: 1, Column: 54}, End: hcl.Pos{Line: 1, Column: 59}}
	source.Show([]string{"a" + strings.Repeat(" ", 50) + "= var.a"}, at, nil)
	if got := ansi.Strip(drawn(30, 1, source.Draw)); !strings.Contains(got, "= var.a") {
		t.Errorf("got %q", got)
	}
}
