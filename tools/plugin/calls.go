package plugin

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// Answer is a provider's plan for one object.
type Answer struct {
	Planned cty.Value
	// Forcing holds the paths that force replacement, as dotted names without keys or indexes.
	Forcing []string
	// ForcingPaths holds the same paths in full.
	ForcingPaths []cty.Path
	Legacy       bool
	// CloudRequests counts what the provider asked of its cloud meanwhile.
	CloudRequests int64

	private []byte
}

// Validate lists what the provider finds wrong with a configuration.
func (p *Plugin) Validate(typeName string, ty cty.Type, config cty.Value) ([]Objection, error) {
	request, err := message{}.with(1, []byte(typeName)).withValues(2, ty, config)
	if err != nil {
		return nil, err
	}
	response, err := p.call("ValidateResourceTypeConfig", request)
	return response.objections(1), err
}

// Plan asks for the plan of one object. A null prior makes it a create.
func (p *Plugin) Plan(typeName string, ty cty.Type, prior, proposed, config cty.Value) (Answer, error) {
	request, err := message{}.with(1, []byte(typeName)).withValues(2, ty, prior, proposed, config)
	if err != nil {
		return Answer{}, err
	}
	requests := p.cloud.requests.Load()
	response, err := p.call("PlanResourceChange", request)
	a := Answer{Legacy: response.integer(5) != 0, CloudRequests: p.cloud.requests.Load() - requests, private: response.get(3)}
	if err = errors.Join(err, response.failure(4)); err != nil {
		return a, err
	}
	for _, path := range response.all(2) {
		a.Forcing, a.ForcingPaths = append(a.Forcing, path.attributePath()), append(a.ForcingPaths, path.fullPath())
	}
	a.Planned, err = msgpack.Unmarshal(response.get(1).get(1), ty)
	return a, err
}

// Create applies the plan of a create, and gives the state that the provider stores.
func (p *Plugin) Create(typeName string, ty cty.Type, plan Answer, config cty.Value) (cty.Value, error) {
	request, err := message{}.with(1, []byte(typeName)).withValues(2, ty, cty.NullVal(ty), plan.Planned, config)
	if err != nil {
		return cty.NilVal, err
	}
	response, err := p.send("ApplyResourceChange", request.with(5, plan.private), applyTimeout)
	if err = errors.Join(err, response.failure(3)); err != nil {
		return cty.NilVal, err
	}
	return msgpack.Unmarshal(response.get(1).get(1), ty)
}
