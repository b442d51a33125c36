package plugin

import (
	"encoding/json"
	"errors"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"planwalk/provider/protocol"
)

// Request has the fields of every call that is made. Each call sets its own.
type Request struct {
	TypeName           string          `json:"typeName,omitempty"`
	TerraformVersion   string          `json:"terraformVersion,omitempty"`
	Version            int64           `json:"version,omitempty"`
	RawState           *Packed         `json:"rawState,omitempty"`
	Config             *Packed         `json:"config,omitempty"`
	PriorState         *Packed         `json:"priorState,omitempty"`
	ProposedNewState   *Packed         `json:"proposedNewState,omitempty"`
	PlannedState       *Packed         `json:"plannedState,omitempty"`
	PlannedPrivate     []byte          `json:"plannedPrivate,omitempty"`
	ClientCapabilities json.RawMessage `json:"clientCapabilities,omitempty"`
}

// Response has the fields of every answer that is read.
type Response struct {
	Diagnostics []struct {
		Severity, Summary, Detail string
		Attribute                 attributePath
	}
	PlannedState, UpgradedState, NewState *Packed

	RequiresReplace  []attributePath
	PlannedPrivate   []byte
	LegacyTypeSystem bool
	description
}

// Packed is a value on the wire.
type Packed struct {
	Msgpack []byte `json:"msgpack,omitempty"`
	JSON    []byte `json:"json,omitempty"`
}

// Pack readies values of one type to be sent.
func Pack(kind cty.Type, values ...cty.Value) ([]*Packed, error) {
	var all []*Packed
	for _, value := range values {
		packed, err := msgpack.Marshal(value, kind)
		if err != nil {
			return nil, err
		}
		all = append(all, &Packed{Msgpack: packed})
	}
	return all, nil
}

// Value reads an object.
func (p *Packed) Value(kind cty.Type) (value cty.Value, err error) {
	switch {
	case p == nil:
	case p.Msgpack != nil:
		value, err = msgpack.Unmarshal(p.Msgpack, kind)
	default:
		value, err = ctyjson.Unmarshal(p.JSON, kind)
	}
	if err == nil && (p == nil || value.IsNull() || !value.IsKnown()) {
		err = errors.New("its answer holds no object")
	}
	return value, err
}

type attributePath struct {
	Steps []struct {
		AttributeName, ElementKeyString *string
		ElementKeyInt                   int `json:",string"`
	}
}

func (a attributePath) path() (path cty.Path) {
	for _, step := range a.Steps {
		switch {
		case step.AttributeName != nil:
			path = path.GetAttr(*step.AttributeName)
		case step.ElementKeyString != nil:
			path = path.IndexString(*step.ElementKeyString)
		default:
			path = path.IndexInt(step.ElementKeyInt)
		}
	}
	return path
}

func (r *Response) objections() (found []protocol.Objection) {
	for _, d := range r.Diagnostics {
		if d.Severity == "ERROR" {
			found = append(found, protocol.Objection{Path: d.Attribute.path(), Summary: d.Summary, Detail: d.Detail})
		}
	}
	return found
}

// Failure joins the errors that the provider has reported.
func (r *Response) Failure() (err error) {
	for _, objection := range r.objections() {
		err = errors.Join(err, objection)
	}
	return err
}
