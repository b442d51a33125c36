package display

import "testing"

func TestDOTAndMermaidKeepTextAsText(t *testing.T) {
	for _, c := range []struct{ text, dot, mermaid string }{
		{"aws_vpc.this ×3", `"aws_vpc.this ×3"`, `"aws_vpc.this ×3"`},
		{`a"]; b -> c \N\`, `"a\"]; b -> c \\N\\"`, `"a#34;#93;#59; b -#62; c #92;N#92;"`},
		{"<b>&lt;#35;", `"<b>&amp;lt;#35;"`, `"#60;b#62;#38;lt#59;#35;35#59;"`},
		{"- `_東京_` %%", "\"- `_東京_` %%\"", `"#45; #96;#95;東京#95;#96; #37;#37;"`},
	} {
		if got := (Masker{}).Text(c.text).DOTString().String(); got != c.dot {
			t.Errorf("DOT for %s is %s, want %s", c.text, got, c.dot)
		}
		if got := (Masker{}).Text(c.text).MermaidString().String(); got != c.mermaid {
			t.Errorf("Mermaid for %s is %s, want %s", c.text, got, c.mermaid)
		}
	}
}

func TestAStyleShowsOnlyInColour(t *testing.T) {
	line := Format("%s %s  ", Lit("a").Bold(), Lit("b").Styled(Red)).TrimRight(" ")
	if line.String() != "a b" || line.Width() != 3 || line.Coloured() != "\x1b[1ma\x1b[m \x1b[31mb\x1b[m" {
		t.Errorf("%q is %q in colour", line, line.Coloured())
	}
}
