package provider

import (
	_ "embed"
	"encoding/json"
	"maps"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/provider/catalog"
)

// learnedText is written by tools/specimens, from the recordings. A line with a type's name is followed by an indented
// line for each of its fields: a dotted path, and Learned as JSON. Only the types that are asked for are ever parsed.
//
//go:embed learned.txt
var learnedText string

// Learned is what edits of realistic objects have shown of one field. The zero value says nothing.
type Learned struct {
	// Replace and Default correct the catalog's. Stable does too, if it is set.
	Replace string          `json:"replace,omitempty"`
	Default json.RawMessage `json:"default,omitempty"`
	Stable  *bool           `json:"stable,omitempty"`

	// Removable says that taking the argument or the block out is a change, and Lingers that it never is.
	Removable bool `json:"removable,omitempty"`
	Lingers   bool `json:"lingers,omitempty"`
	// Kept are stored values that the provider leaves alone when the argument is not written. Dropped are those that it
	// does not, if there are both.
	Kept    []json.RawMessage `json:"kept,omitempty"`
	Dropped []json.RawMessage `json:"dropped,omitempty"`
	// Implied says that a block which holds only defaults is the same as none.
	Implied bool `json:"implied,omitempty"`
	// IgnoresBare says that adding such a block was no change.
	IgnoresBare bool `json:"ignores_bare,omitempty"`

	// Same are the spellings that the provider disregards, and Differs those that it plans a change for.
	Same    []Spelling `json:"same,omitempty"`
	Differs []Spelling `json:"differs,omitempty"`
	// Erratic says that the provider disregarded an edit for a reason that is not known.
	Erratic bool `json:"erratic,omitempty"`
	// Restless says that writing or removing an empty value was a change, although it was the stored one.
	Restless bool `json:"restless,omitempty"`
	// MissesUnknown says that a value which is known only after apply was no change, and MissesUnknownIfEmpty that it was
	// none where nothing was stored. The old SDK takes an unknown for a zero.
	MissesUnknown        bool `json:"misses_unknown,omitempty"`
	MissesUnknownIfEmpty bool `json:"misses_unknown_if_empty,omitempty"`
	// Legacy, under the path Whole, says that the type is the old SDK's.
	Legacy bool `json:"legacy,omitempty"`
	// Echoes is the attribute that this one repeats once the object exists, as an S3 bucket's id repeats its name.
	Echoes string `json:"echoes,omitempty"`
}

// Whole is the path of the type itself.
const Whole = "*"

// Observations maps the dotted paths of a type's fields to what was learned of them. It must not be changed.
type Observations map[string]Learned

var observations, refined sync.Map

// ObservationsOf is nil for a type that has no specimen.
func ObservationsOf(typeName string) Observations {
	if known, ok := observations.Load(typeName); ok {
		return known.(Observations)
	}
	var all Observations
	if strings.Contains(learnedText, "\n"+typeName+"\n") {
		all = Observations{}
		for _, line := range linesUnder(learnedText, typeName) {
			path, record, _ := strings.Cut(line, " ")
			var learned Learned
			intact("learned.txt", json.Unmarshal([]byte(record), &learned))
			all[path] = learned
		}
	}
	observations.Store(typeName, all)
	return all
}

// intact stops on a damaged embedded file, which is a fault of the build and not of any input.
func intact(file string, err error) {
	if err != nil {
		panic(file + " is damaged: " + err.Error())
	}
}

// Refined is a resource type's schema with the verdicts and the defaults that were learned from realistic objects.
func Refined(typeName string, schema *catalog.Schema) *catalog.Schema {
	if schema == nil || schema.Foreign {
		return schema
	}
	known, ok := refined.Load(schema)
	if !ok {
		known, _ = refined.LoadOrStore(schema, ObservationsOf(typeName).Refine(schema))
	}
	return known.(*catalog.Schema)
}

var verdicts = map[string]catalog.Forcing{"in place": catalog.InPlace, "forces": catalog.Forces, "depends": catalog.Depends}

// Refine is a copy of a schema with these observations in it.
func (l Observations) Refine(schema *catalog.Schema) *catalog.Schema { return l.refine(schema, "") }

func (l Observations) refine(schema *catalog.Schema, prefix string) *catalog.Schema {
	if l == nil {
		return schema
	}
	copied := &catalog.Schema{Fields: maps.Clone(schema.Fields), Legacy: schema.Legacy || l[Whole].Legacy}
	for name, shared := range schema.Fields {
		learned, ok := l[prefix+name]
		if !ok && (shared.Block == nil || shared.Block.Legacy == copied.Legacy) {
			continue
		}
		field := *shared
		if verdict, ok := verdicts[learned.Replace]; ok {
			field.Replace = verdict
		}
		if learned.Stable != nil {
			field.Stable = *learned.Stable
		}
		if field.Block != nil {
			field.Block, field.Computed = l.refine(field.Block, prefix+name+"."), field.Computed || learned.Lingers
		} else if value := Decode(learned.Default, field.ValueType()); value != cty.NilVal {
			field.Default = value
		}
		copied.Fields[name] = &field
	}
	return copied
}

// Decode reads a value that was learned. It is cty.NilVal if there is none, or if it is not of the type, as in another version.
func Decode(text json.RawMessage, kind cty.Type) cty.Value {
	if value, err := ctyjson.Unmarshal(text, kind); err == nil {
		return value
	}
	return cty.NilVal
}
