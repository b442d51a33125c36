package report

import (
	"slices"

	"planwalk/display"
	"planwalk/model"
)

// This file holds the small pieces of layout that the reports share.

// public spells what no stack keeps secret: the names of files and stacks, times, and words that planwalk chose. A password
// that happens to be "prod" must not take its name from a stack that a CI job is to plan.
var public display.Masker

// blank is an empty line, or an empty cell.
var blank display.Text

// The separators for joined.
var (
	space     = display.Lit(" ")
	twoSpaces = display.Lit("  ")
	dot       = display.Lit(" · ")
	lineBreak = display.Lit("\n")
	paragraph = display.Lit("\n\n")
)

// joined puts a separator between the parts that are not empty.
func joined(separator display.Text, parts ...display.Text) display.Text {
	var all []display.Text
	for _, part := range parts {
		if !part.IsZero() {
			all = append(all, separator, part)
		}
	}
	return display.Concat(all[min(1, len(all)):]...)
}

func plain(text display.Text) display.Text { return text }

// hanging wraps a sentence under its bullet.
func hanging(bullet, text display.Text, style func(display.Text) display.Text) []display.Text {
	lines := text.WrapWhole(WhyWidth - bullet.Width())
	for i, line := range lines {
		lines[i], bullet = display.Concat(bullet, style(line)), blank.Pad(bullet.Width())
	}
	return lines
}

func indentedBy(width int, lines ...display.Text) []display.Text {
	return each(lines, func(line display.Text) display.Text { return display.Concat(blank.Pad(width), line) })
}

// more counts what is left out: "…and 3 more gaps".
func more(count int, noun display.Text) display.Text {
	return display.Format("…and %s", display.Format("more %s", noun).Counted(count))
}

func moreInJSON(count int, noun display.Text) display.Text {
	return display.Format("%s; --format json has all", more(count, noun))
}

func capped(rows []display.Text) []display.Text {
	if len(rows) <= findingRows {
		return rows
	}
	return append(slices.Clip(rows[:findingRows]), moreInJSON(len(rows)-findingRows, display.Lit("row")))
}

// folded is a part of Markdown that opens on a click. An empty body gives nothing.
func folded(summary, body display.Text) display.Text {
	if body.IsZero() {
		return blank
	}
	return display.Format("<details><summary>%s</summary>\n\n%s\n\n</details>", summary, body)
}

var verbStyles = map[string]display.Style{
	"create": display.Green, "update": display.Yellow, "replace": display.Magenta, "delete": display.Red, "read": display.Cyan,
}

// tinted gives text the colour of an action.
func tinted(actions model.Actions, text display.Text) display.Text {
	return text.Styled(verbStyles[actions.Verb()])
}

// sign is an action's symbol, in its colour and its column.
func sign(actions model.Actions) display.Text {
	return tinted(actions, public.Text(actions.Symbol()).PadLeft(3))
}
