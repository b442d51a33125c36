// Package render follows a value back through expressions. It finds the templates that feed a value and renders them, with placeholders for what is unknown or secret.
package render

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Document is one rendered text: that of a template, of a file in a template folder, or of a cloud-init part.
type Document struct {
	// Name is the path within a folder, or a part's number, type and file name. Other documents have none.
	Name string
	// File is where the template was read from, if it is a file. Source is empty for a part that is no template.
	File, Source string
	Variables    cty.Value
	// Text has placeholders for what is marked as secret, and for what is unknown. The latter makes it Partial.
	Text    string
	Partial bool
	Faults  hcl.Diagnostics
}

// Render gives the template's documents.
func (t Template) Render() []Document {
	switch {
	case t.product() == provider.TemplateFolder:
		return t.folder()
	case t.product().IsCloudInit():
		return t.parts()
	}
	return []Document{t.document()}
}

// Attribute is the value that a template block is given for an argument, or has computed. What the source
// cannot tell, as when there is only plan JSON, comes from the plan.
func (t Template) Attribute(name string) cty.Value {
	scope := t.place.scope
	recorded := model.Attribute(name).In(scope.Object(t.block()))
	if field := t.field(name); field.expression != nil {
		if written := scope.Value(field.expression); written.IsWhollyKnown() || !recorded.IsWhollyKnown() || recorded.IsNull() {
			return written
		}
	}
	return recorded
}

func (t Template) block() *config.Resource {
	return t.place.scope.In.Declared.Resources[t.Block.ResourceName]
}

func (t Template) field(name string) place {
	return t.place.at(t.place.scope.In.Field(t.block().Body, name))
}

// document renders a template that is one text.
func (t Template) document() Document {
	if t.product() == provider.Template {
		if file := t.Attribute("filename"); t.field("filename").expression != nil && !file.IsNull() {
			return t.renderFile(file, t.legacyVariables())
		}
		text := t.Attribute("template")
		if text.IsNull() {
			text = cty.StringVal("")
		}
		return t.renderText(t.field("template").file(), text, t.legacyVariables())
	}
	call, _ := config.Unwrap(t.place.expression).(*hclsyntax.FunctionCallExpr)
	var args [2]cty.Value
	for i := range args {
		var faults hcl.Diagnostics
		if args[i], faults = t.place.scope.Attempt(call.Args[i], false); faults.HasErrors() {
			return Document{Variables: cty.EmptyObjectVal, Faults: faults}
		}
	}
	if t.Kind == "templatefile" {
		return t.renderFile(args[0], args[1])
	}
	return t.renderText(t.place.at(call.Args[0]).file(), args[0], args[1])
}

// legacyVariables are those of the template provider, which turns each into a string.
func (t Template) legacyVariables() cty.Value {
	if variables := t.Attribute("vars"); t.field("vars").expression != nil && !variables.IsNull() {
		return eval.Converted(variables, cty.Map(cty.String))
	}
	return cty.EmptyObjectVal
}

// file names the file whose content is exactly the value at a place, or nothing.
func (p place) file() string {
	if p.expression == nil {
		return ""
	}
	p = p.origin()
	if call, ok := config.Unwrap(p.expression).(*hclsyntax.FunctionCallExpr); ok && eval.FunctionName(call) == "file" && len(call.Args) == 1 {
		if name, ok := plainText(p.scope.Value(call.Args[0])); ok {
			return path.Clean(name)
		}
	}
	return ""
}

func (t Template) renderFile(file, variables cty.Value) Document {
	name, known := plainText(file)
	if known {
		name = path.Clean(name)
	}
	text, err := t.place.scope.In.Functions.Call("file", []cty.Value{file})
	if err != nil {
		return Document{File: name, Variables: variables, Faults: t.faults(err)}
	}
	return t.renderText(name, text, variables)
}

func (t Template) renderText(file string, text, variables cty.Value) Document {
	scope, document := t.place.scope, Document{File: file, Variables: variables}
	if scope.In.Secrets.Reveals() {
		text, _ = text.Unmark()
	}
	name := cmp.Or(file, "template string")
	if file == "" && t.product() == provider.Template {
		name = "template of " + t.Block.ResourceName.String()
	}
	source, readable := plainText(text)
	document.Source = source
	rendered, err := scope.RenderText(name, text, variables)
	if err != nil {
		document.Faults = t.faults(err)
		return document
	}
	if !readable || t.place.hides() {
		var whole draft
		whole.placeholder(place{}, rendered)
		document.Text, document.Partial = whole.String(), whole.unknown
		return document
	}
	if plain, _ := rendered.Unmark(); plain.IsKnown() && (plain.IsNull() || !plain.Type().IsPrimitiveType()) {
		// A template that is one interpolation may give any value.
		document.Text, document.Partial = strings.Join(display.Lines(scope.In.Secrets.Mask(rendered)), "\n"), !plain.IsWhollyKnown()
		return document
	}
	template := scope.In.ParseTemplate(name, source)
	if template.Diags.HasErrors() {
		document.Faults = template.Diags
		return document
	}
	d := draft{inTemplate: true}
	d.write(t.place.in(scope.TemplateScope(template.Expression, variables), template.Expression, nil), 0)
	document.Text, document.Partial = d.String(), d.unknown
	return document
}

func (t Template) faults(err error) hcl.Diagnostics {
	if diags, ok := errors.AsType[hcl.Diagnostics](err); ok {
		return diags
	}
	return hcl.Diagnostics{model.Error(t.Range, "The template cannot be rendered", "%s: %s.", t.Kind, strings.TrimSuffix(err.Error(), "."))}
}

// folder renders every file below source_dir, hidden ones too.
func (t Template) folder() []Document {
	tree, variables := t.place.scope.In.Config.Files, t.legacyVariables()
	dir, known := plainText(t.Attribute("source_dir"))
	if !known || tree == nil {
		return []Document{{Variables: variables, Text: display.Unknown, Partial: true}}
	}
	var documents []Document
	folder, err := tree.Sub(dir)
	if err == nil {
		err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				document := t.renderFile(cty.StringVal(path.Join(dir, name)), variables)
				document.Name = name
				documents = append(documents, document)
			}
			if len(documents) > maxFolderFiles {
				return errFolderFiles
			}
			return err
		})
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist // Its own text names the folder as ".".
	}
	if err != nil {
		return []Document{{Variables: variables, Faults: t.faults(fmt.Errorf("source_dir %s: %w", dir, err))}}
	}
	return documents
}

const maxFolderFiles = 10_000

var errFolderFiles = &model.LimitError{Limit: "10,000 files a template folder"}

func (t Template) parts() []Document {
	parts := t.Attribute("part")
	if !parts.IsKnown() {
		return []Document{{Variables: cty.EmptyObjectVal, Text: display.Unknown, Partial: true}}
	}
	var documents []Document
	for key, part := range model.Elements(parts) {
		index, _ := key.Index()
		document := partDocument(partContent(t.field("part"), index), model.Attribute("content").In(part))
		document.Name = fmt.Sprintf("part %d", index+1)
		for _, header := range []string{"content_type", "filename", "merge_type"} {
			if text, _ := plainText(model.Attribute(header).In(part)); text != "" {
				document.Name += " · " + text
			}
		}
		documents = append(documents, document)
	}
	return documents
}

func partDocument(content place, value cty.Value) Document {
	text, plain := plainText(value)
	if template, ok := content.origin().template(); ok {
		if document := template.document(); !plain || document.Text == text {
			return document
		}
	}
	if plain || value.IsNull() || content.expression == nil {
		return Document{Variables: cty.EmptyObjectVal, Text: text}
	}
	var d draft
	d.write(content, 0)
	return Document{Variables: cty.EmptyObjectVal, Text: d.String(), Partial: d.unknown}
}
