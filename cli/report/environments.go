package report

import (
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/repo/survey"
)

type environmentsJSON struct {
	Version  version      `json:"format_version"`
	Families []familyJSON `json:"families"`
	Gaps     []gapJSON    `json:"gaps"`
}

type familyJSON struct {
	Name        display.Verbatim   `json:"name"`
	Stacks      []display.Verbatim `json:"stacks"`
	Inputs      []varianceJSON     `json:"inputs"`
	Resources   []varianceJSON     `json:"resources"`
	NotCompared int                `json:"not_compared"`
}

type varianceJSON struct {
	Subject display.Text     `json:"subject"`
	Values  []stackValueJSON `json:"values"`
}

type stackValueJSON struct {
	Stack display.Verbatim `json:"stack"`
	Text  display.Text     `json:"text"`
	File  display.Verbatim `json:"file,omitzero"`
	Line  int              `json:"line,omitempty"`
}

// Environments writes how the stacks of each family differ. Only subjects that have every word of the query are listed.
func Environments(out *Output, all *survey.Survey, query survey.Query) error {
	var compared []*survey.Comparison
	isOther := func(d survey.Difference) bool { return !query.In(strings.ToLower(d.Subject.String())) }
	summaries := map[*survey.Comparison]display.Text{}
	for _, family := range all.Families() {
		c := family.Compare()
		summaries[c] = c.Summary()
		if c.Inputs, c.Resources = slices.DeleteFunc(c.Inputs, isOther), slices.DeleteFunc(c.Resources, isOther); len(query) == 0 || len(c.Inputs)+len(c.Resources) > 0 {
			compared = append(compared, c)
		}
	}
	if out.Format == JSON {
		return out.WriteJSON(environmentsJSON{formatVersion, each(compared, familyEntry), unreadJSON(all)})
	}
	switch {
	case compared == nil && len(query) > 0:
		out.Line(display.Lit("Nothing matches."))
	case compared == nil:
		out.Line(display.Lit("No folder or module makes several stacks, so there is nothing to compare. --stack NAME lists the inputs of one."))
	}
	for i, c := range compared {
		if i > 0 {
			out.Line(blank)
		}
		name, names := c.Sheets[0].Masker().Text(c.Name), public.Texts(survey.Brief(c.Names()))
		if out.Format == Markdown {
			out.Line(display.Format("## %s", name.MarkdownCode()), blank, summaries[c].Markdown())
			differencesTable(out, names, slices.Concat(c.Inputs, c.Resources))
			continue
		}
		out.Line(display.Format("%s: %s", name, display.Join(names, ", ")).Bold())
		indented(out, 0, summaries[c])
		differencesText(out, display.Lit("Inputs"), names, c.Inputs)
		differencesText(out, display.Lit("Resources"), names, c.Resources)
	}
	unreadLine(out, all)
	return nil
}

const cellWidth = 80

func familyEntry(c *survey.Comparison) familyJSON {
	const whole = 10_000
	entry := func(d survey.Difference) varianceJSON {
		values := make([]stackValueJSON, len(d.Cells))
		for i, cell := range d.Cells {
			at := cell.Written()
			values[i] = stackValueJSON{public.Verbatim(c.Sheets[i].Name), cell.Spelled(whole), c.Sheets[i].Masker().Verbatim(at.Filename), at.Start.Line}
		}
		return varianceJSON{d.Subject, values}
	}
	return familyJSON{c.Sheets[0].Masker().Verbatim(c.Name), each(c.Names(), public.Verbatim), each(c.Inputs, entry), each(c.Resources, entry), c.Open}
}

func differencesText(out *Output, heading display.Text, names []display.Text, differences []survey.Difference) {
	if len(differences) > 0 {
		out.Line(blank, display.Format("  %s", heading).Bold())
	}
	for _, d := range differences {
		var rows [][]display.Text
		for i, cell := range d.Cells {
			rows = append(rows, []display.Text{names[i], cell.Spelled(cellWidth), public.Location(cell.Written()).Faint()})
		}
		out.Line(display.Format("  %s", d.Subject))
		out.Line(indentedBy(4, display.Columns(rows)...)...)
	}
}

func differencesTable(out *Output, names []display.Text, differences []survey.Difference) {
	if len(differences) == 0 {
		return
	}
	out.Line(blank, display.Format("| | %s |", display.Join(each(names, display.Text.MarkdownCell), " | ")), display.Format("|%s", display.Repeat(" --- |", len(names)+1)))
	for _, d := range differences {
		cells := each(d.Cells, func(cell survey.Cell) display.Text { return cell.Spelled(cellWidth).MarkdownCodeCell() })
		out.Line(display.Format("| %s | %s |", d.Subject.MarkdownCodeCell(), display.Join(cells, " | ")))
	}
}
