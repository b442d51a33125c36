// Package state reads Terraform state, both as it is stored and as `show -json` prints it.
package state

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"planwalk/loader/rawjson"
	"planwalk/model"
)

// Reader builds a state from the members of a JSON document, in whatever order they come.
type Reader struct {
	pool   *rawjson.Pool
	state  model.State
	blocks map[string]model.Resource
	// Engine is what the providers' addresses show, or "".
	Engine model.Engine
}

// NewReader returns a reader that keeps its values in pool.
func NewReader(pool *rawjson.Pool) *Reader {
	return &Reader{pool: pool, state: model.State{Outputs: map[string]model.Lazy{}}, blocks: map[string]model.Resource{}}
}

// State is all that has been read.
func (r *Reader) State() *model.State {
	state := r.state
	state.Secrets = r.pool.Secrets()
	return &state
}

// ReadValues reads the "values" member of `show -json` output.
func (r *Reader) ReadValues(d *jsontext.Decoder) error {
	return rawjson.Members(d, func(name string) error {
		switch name {
		case "outputs":
			return r.ReadOutputs(d)
		case "root_module":
			relay := &rawjson.Relay[shownResource]{Empty: (*shownResource).empty, Use: r.addShown}
			return relay.Finish(r.readModule(d, relay))
		}
		return rawjson.Skip(d)
	})
}

// ReadOutputs reads an "outputs" member, which both forms write alike.
func (r *Reader) ReadOutputs(d *jsontext.Decoder) error {
	return rawjson.Members(d, func(name string) (err error) {
		var output struct {
			Value     jsontext.Value `json:"value"`
			Sensitive bool           `json:"sensitive"`
		}
		if err := rawjson.Decode(d, &output); err != nil {
			return err
		}
		if r.state.Outputs[name], err = r.pool.KeepOutput(output.Value, rawjson.Everything(output.Sensitive), nil); err != nil {
			return fmt.Errorf("output %q: %w", name, err)
		}
		return nil
	})
}

// shownResource is tfjson.StateResource with its values left as text.
type shownResource struct {
	Address   string         `json:"address"`
	Provider  string         `json:"provider_name"`
	Values    jsontext.Value `json:"values"`
	Sensitive jsontext.Value `json:"sensitive_values"`
	DependsOn []string       `json:"depends_on"`
	Version   int64          `json:"schema_version"`
	Tainted   bool           `json:"tainted"`
	Deposed   string         `json:"deposed_key"`
}

// empty keeps the buffers for the next resource.
func (s *shownResource) empty() {
	*s = shownResource{Values: s.Values[:0], Sensitive: s.Sensitive[:0], DependsOn: s.DependsOn[:0]}
}

func (r *Reader) readModule(d *jsontext.Decoder, relay *rawjson.Relay[shownResource]) error {
	return rawjson.Members(d, func(name string) error {
		switch name {
		case "child_modules":
			return rawjson.Items(d, func() error { return r.readModule(d, relay) })
		case "resources":
			return relay.Items(d)
		}
		return rawjson.Skip(d)
	})
}

func (r *Reader) addShown(resource *shownResource) error {
	address, err := model.ParseInstance(resource.Address)
	if err != nil {
		return err
	}
	secret, err := r.pool.Mask(resource.Sensitive)
	if err != nil {
		return fmt.Errorf("%s: %w", address, err)
	}
	r.NoteProvider(resource.Provider)
	object := &model.Object{Address: address, Deposed: resource.Deposed, Tainted: resource.Tainted, SchemaVersion: resource.Version}
	return r.add(object, resource.Values, secret, resource.DependsOn)
}

func (r *Reader) add(object *model.Object, value jsontext.Value, secret *rawjson.Mask, dependencies []string) (err error) {
	if len(r.state.Objects) == model.MaxInstances {
		return model.ErrInstances
	}
	if object.Value, err = r.pool.Keep(value, secret.Echoed(object.Address.Type), nil); err != nil {
		return fmt.Errorf("%s: %w", object.Address, err)
	}
	object.Dependencies = make([]model.Resource, len(dependencies))
	for i, text := range dependencies {
		if object.Dependencies[i], err = r.block(text); err != nil {
			return fmt.Errorf("a dependency of %s: %w", object.Address, err)
		}
	}
	r.state.Objects = append(r.state.Objects, object)
	return nil
}

func (r *Reader) block(text string) (model.Resource, error) {
	if block, seen := r.blocks[text]; seen {
		return block, nil
	}
	instance, err := model.ParseInstance(text)
	r.blocks[text] = instance.Block()
	return instance.Block(), err
}
