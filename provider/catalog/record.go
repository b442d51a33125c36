package catalog

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// schemaRecord is a schema as the archive stores it. Some types repeat a block thousands of times, so each distinct
// block is stored once, before the blocks that hold it. The type's own block is the last.
type schemaRecord[Block blockRecord | json.RawMessage] struct {
	Legacy bool    `json:"legacy,omitempty"`
	Blocks []Block `json:"blocks"`
}

type blockRecord map[string]fieldRecord

type fieldRecord struct {
	Type     *cty.Type       `json:"t,omitempty"`
	Block    int             `json:"b,omitempty"`
	Nesting  Nesting         `json:"n,omitempty"`
	MinItems int             `json:"m,omitempty"`
	Flags    uint8           `json:"f,omitempty"`
	Replace  Forcing         `json:"r,omitempty"`
	Default  json.RawMessage `json:"d,omitempty"`
}

// flags lists a field's booleans in the order of their bits in a record.
func (f *Field) flags() [8]*bool {
	return [...]*bool{&f.Required, &f.Optional, &f.Computed, &f.Sensitive, &f.WriteOnly, &f.Preset, &f.Stable, &f.Derived}
}

func encodeSchema(schema *Schema) ([]byte, error) {
	table := blockTable{index: map[string]int{}}
	if _, err := table.add(schema); err != nil {
		return nil, err
	}
	return json.Marshal(schemaRecord[json.RawMessage]{schema.Legacy, table.blocks})
}

type blockTable struct {
	blocks []json.RawMessage
	index  map[string]int
}

func (t *blockTable) add(schema *Schema) (int, error) {
	block := blockRecord{}
	for _, name := range sortedKeys(schema.Fields) {
		record, err := t.encodeField(schema.Fields[name])
		if err != nil {
			return 0, err
		}
		block[name] = record
	}
	text, err := json.Marshal(block)
	if err != nil {
		return 0, err
	}
	if _, ok := t.index[string(text)]; !ok {
		t.index[string(text)] = len(t.blocks)
		t.blocks = append(t.blocks, text)
	}
	return t.index[string(text)], nil
}

func (t *blockTable) encodeField(f *Field) (record fieldRecord, err error) {
	record = fieldRecord{Nesting: f.Nesting, MinItems: f.MinItems, Replace: f.Replace}
	for bit, flag := range f.flags() {
		if *flag {
			record.Flags |= 1 << bit
		}
	}
	if f.Block != nil {
		record.Block, err = t.add(f.Block)
		return record, err
	}
	record.Type = &f.Type
	if f.Default != cty.NilVal {
		record.Default, err = ctyjson.Marshal(f.Default, f.Type)
	}
	return record, err
}

func decodeSchema(text []byte) (*Schema, error) {
	var record schemaRecord[blockRecord]
	if err := json.Unmarshal(text, &record); err != nil {
		return nil, err
	}
	var blocks []*Schema
	for _, block := range record.Blocks {
		schema := &Schema{Fields: make(map[string]*Field, len(block)), Legacy: record.Legacy}
		for name, r := range block {
			field, err := r.decode(blocks)
			if err != nil {
				return nil, err
			}
			schema.Fields[name] = field
		}
		blocks = append(blocks, schema)
	}
	return blocks[len(blocks)-1], nil
}

func (r fieldRecord) decode(blocks []*Schema) (f *Field, err error) {
	f = &Field{Nesting: r.Nesting, MinItems: r.MinItems, Replace: r.Replace}
	for bit, flag := range f.flags() {
		*flag = r.Flags&(1<<bit) != 0
	}
	if r.Type == nil {
		f.Block = blocks[r.Block]
		return f, nil
	}
	f.Type = *r.Type
	if r.Default != nil {
		f.Default, err = ctyjson.Unmarshal(r.Default, f.Type)
	}
	return f, err
}
