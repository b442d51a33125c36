package templates

import (
	"cmp"
	"strings"

	"planwalk/display"
	"planwalk/eval/render"
	"planwalk/model"
	"planwalk/model/payload"
)

// Title says in one line which template it is.
func (r Rendering) Title() string {
	if r.Argument == "" {
		return cmp.Or(r.Block, r.Kind)
	}
	return r.Argument + " ← " + cmp.Or(r.Block, r.Kind)
}

// Facts are lines about the template as a whole: where a folder goes, and how a cloud-init document is packed.
func (r Rendering) Facts() []string {
	if encoded, ok := model.TextOf(r.Encoded); ok {
		opened, _ := payload.Open(encoded)
		return []string{strings.Join(append([]string{display.Count(len(r.Documents), "part")}, opened.Layers...), " · ")}
	}
	if r.destination == "" {
		return nil
	}
	facts := []string{"An apply writes the files to " + r.destination}
	if len(r.Documents) == 0 || r.Documents[0].Name != "" {
		facts[0] = display.Count(len(r.Documents), "file") + ", which an apply writes to " + r.destination
	}
	for _, consumer := range r.Consumers {
		facts = append(facts, "Used by "+consumer)
	}
	if r.Consumers == nil {
		facts = append(facts, "Nothing in the configuration uses the folder")
	}
	return facts
}

// TemplateVariables spells a document's variables, one to a line, with their values cut to a width.
func TemplateVariables(document render.Document, width int) []string {
	if !model.HasElements(document.Variables) || document.Variables.IsMarked() {
		return []string{display.Short(document.Variables, width)}
	}
	var lines []string
	for key, value := range model.Elements(document.Variables) {
		if key != model.StringKey(model.OpenAttribute) {
			lines = append(lines, display.Safe(model.Path{key}.String())+" = "+display.Short(value, width))
		}
	}
	return lines
}

// RenderedHeading names a document's text, and says if it is not all known.
func RenderedHeading(document render.Document) string {
	if document.Partial {
		return "Rendered, as far as it is known"
	}
	return "Rendered"
}
