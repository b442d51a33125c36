package funcs

import (
	"encoding/json"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"

	"planwalk/model"
)

// The guards here measure a document before cty, which has no limits, decodes it.

func guardCSV(args []cty.Value) error {
	text := args[0].AsString()
	header, _, _ := strings.Cut(strings.TrimLeft(text, "\r\n"), "\n")
	rows := 0
	for line := range strings.Lines(text) {
		if strings.Count(line, ",") >= strings.Count(header, ",") && strings.TrimRight(line, "\r\n") != "" {
			rows++
		}
	}
	return checkBytes(float64(rows) * float64(len(header)+model.PartBytes*(strings.Count(header, ",")+2)))
}

func guardJSON(args []cty.Value) error {
	decoder := json.NewDecoder(strings.NewReader(args[0].AsString()))
	decoder.UseNumber()
	depth, values := 0, 0
	// jsondecode itself reports bad syntax.
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
			continue
		}
		if depth > model.MaxNesting {
			return model.ErrNesting
		}
		number, _ := token.(json.Number)
		if values++; values > model.MaxValueParts || len(number) > maxDigits {
			return model.ErrValueSize
		}
	}
	return nil
}

func guardYAML(args []cty.Value) error {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(args[0].AsString()), &document); err != nil {
		if strings.Contains(err.Error(), "exceeded max depth") {
			return model.ErrNesting
		}
		return badArgument(0, err)
	}
	size := 0
	return measureYAML(&document, -1, &size)
}

// measureYAML counts a node again at each of its aliases, as the decoded value will.
func measureYAML(node *yaml.Node, depth int, size *int) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	*size += model.PartBytes + len(node.Value)
	quoted := node.Style != 0 && node.Style&yaml.TaggedStyle == 0
	switch {
	case depth > model.MaxNesting:
		return model.ErrNesting
	case *size > model.MaxValueBytes, !quoted && isHugeNumber(node.Value):
		return model.ErrValueSize
	}
	for _, child := range node.Content {
		if err := measureYAML(child, depth+1, size); err != nil {
			return err
		}
	}
	return nil
}
