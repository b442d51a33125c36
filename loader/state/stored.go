package state

import (
	"cmp"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"planwalk/loader/rawjson"
	"planwalk/model"
	"planwalk/provider"
)

// Version is the one format of stored state that can be read. Terraform has written it since 0.12.
const Version = 4

type storedResource struct {
	Module    string              `json:"module"`
	Mode      tfjson.ResourceMode `json:"mode"`
	Type      string              `json:"type"`
	Name      string              `json:"name"`
	Provider  string              `json:"provider"`
	Instances []storedInstance    `json:"instances"`
}

type storedInstance struct {
	Provider            string         `json:"provider"`
	Key                 jsontext.Value `json:"index_key"`
	SchemaVersion       int64          `json:"schema_version"`
	Status              string         `json:"status"`
	Deposed             string         `json:"deposed"`
	Attributes          jsontext.Value `json:"attributes"`
	Flat                jsontext.Value `json:"attributes_flat"`
	Sensitive           [][]storedStep `json:"sensitive_attributes"`
	Dependencies        []string       `json:"dependencies"`
	CreateBeforeDestroy bool           `json:"create_before_destroy"`
}

// storedStep is one step of a path. Its value is an attribute's name, or an index wrapped with its type.
type storedStep struct {
	Value jsontext.Value `json:"value"`
}

// ReadResources reads the "resources" member of a state file.
func (r *Reader) ReadResources(d *jsontext.Decoder) error {
	return rawjson.Items(d, func() error {
		var resource storedResource
		if err := rawjson.Decode(d, &resource); err != nil {
			return err
		}
		address, err := resource.address()
		if err != nil {
			return err
		}
		r.NoteProvider(resource.Provider)
		for i := range resource.Instances {
			if err := r.addStored(address, resource.Provider, &resource.Instances[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *storedResource) address() (model.Resource, error) {
	module, err := model.ParseModule(s.Module)
	if err != nil {
		return model.Resource{}, err
	}
	prefix := string(s.Mode)
	if s.Mode == tfjson.ManagedResourceMode {
		prefix = "resource"
	}
	instance, err := model.ParseInstance(prefix + "." + s.Type + "." + s.Name)
	return instance.In(module), err
}

func (r *Reader) addStored(resource model.Resource, ofResource string, stored *storedInstance) error {
	key, _ := model.KeyOf(rawjson.Value(stored.Key, nil, nil))
	object := &model.Object{
		Address:             resource.Instance(key),
		SchemaVersion:       stored.SchemaVersion,
		Deposed:             stored.Deposed,
		Provider:            providerInstance(cmp.Or(stored.Provider, ofResource)),
		Tainted:             stored.Status == "tainted",
		CreateBeforeDestroy: stored.CreateBeforeDestroy,
	}
	secret, err := rawjson.MaskOf(stored.secretPaths())
	if err != nil {
		return fmt.Errorf("%s: %w", object.Address, err)
	}
	value := stored.Flat
	if len(stored.Attributes) > 0 {
		if value, err = unwrapAttributes(stored.Attributes, resource.Type); err != nil {
			return fmt.Errorf("%s: %w", object.Address, err)
		}
	}
	if err := r.add(object, value, secret, stored.Dependencies); err != nil || resource.Type != provider.Builtin {
		return err
	}
	object.Value = withStoredTypes(object.Value, stored.Attributes)
	return nil
}

// secretPaths ends a path at a step that is no name or position, such as an element of a set, so that all of the set is secret.
func (s *storedInstance) secretPaths() []model.Path {
	paths := make([]model.Path, len(s.Sensitive))
	for i, steps := range s.Sensitive {
		for _, step := range steps {
			value := rawjson.Value(step.Value, nil, nil)
			if step.Value.Kind() == '{' {
				value = model.Attribute("value").In(value)
			}
			key, ok := model.KeyOf(value)
			if !ok {
				break
			}
			paths[i] = append(paths[i], key)
		}
	}
	return paths
}
