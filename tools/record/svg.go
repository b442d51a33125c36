//go:build unix

package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

const (
	cellWidth, cellHeight, margin = 9, 18, 12
	foreground, background        = "#d8dee9", "#16181d"
)

type frame struct {
	drawing string
	seconds float64
}

// animation shows each frame for its time, in a loop. A viewer that does not animate shows the first.
func animation(frames []frame) string {
	total := 0.0
	for _, one := range frames {
		total += one.seconds
	}
	var styles, groups strings.Builder
	start := 0.0
	for i, one := range frames {
		fmt.Fprintf(&styles, "#f%[1]d{animation:f%[1]d %[2]gs step-end infinite}@keyframes f%[1]d{0%%{opacity:0}%.2[3]f%%{opacity:1}%.2[4]f%%{opacity:0}}\n",
			i, total, 100*start/total, 100*(start+one.seconds)/total)
		fmt.Fprintf(&groups, "<g id=\"f%d\" opacity=\"%d\">\n%s</g>\n", i, 1-min(i, 1), one.drawing)
		start += one.seconds
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15" xml:space="preserve">
<style>text{white-space:pre}
%s</style>
<rect width="100%%" height="100%%" rx="8" fill="%s"/>
%s</svg>
`, columns*cellWidth+2*margin, rows*cellHeight+2*margin, styles.String(), background, groups.String())
}

// drawing spells a screen as runs of cells in one style, each stretched to its exact width.
func drawing(screen *vt.SafeEmulator) string {
	var out strings.Builder
	for y := range rows {
		for x := 0; x < columns; {
			style, from, text := screen.CellAt(x, y).Style, x, ""
			for ; x < columns && screen.CellAt(x, y).Style.Equal(&style); x++ {
				text += screen.CellAt(x, y).Content
			}
			out.WriteString(run(text, style, margin+from*cellWidth, margin+y*cellHeight, (x-from)*cellWidth))
		}
	}
	return out.String()
}

func run(text string, style uv.Style, left, top, width int) string {
	var out, emphasis string
	if style.Bg != nil {
		out = fmt.Sprintf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, left, top, width, cellHeight, hex(style.Bg))
	}
	if strings.TrimSpace(text) == "" {
		return out
	}
	if style.Attrs&uv.AttrBold != 0 {
		emphasis += ` font-weight="bold"`
	}
	if style.Underline != 0 {
		emphasis += ` text-decoration="underline"`
	}
	return out + fmt.Sprintf("<text x=\"%d\" y=\"%d\" textLength=\"%d\" fill=\"%s\"%s>%s</text>\n",
		left, top+cellHeight-4, width, hex(style.Fg), emphasis, html.EscapeString(text))
}

func hex(colour color.Color) string {
	if colour == nil {
		return foreground
	}
	r, g, b, _ := colour.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
