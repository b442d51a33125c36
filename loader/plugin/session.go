package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/reflect/protoreflect"

	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

// Limits are how long a provider is waited for.
type Limits struct {
	// Start covers its start and its schema. Refused is what is left of a call once the provider has turned to its cloud.
	Start, Call, Refused time.Duration
}

// Session is a running provider with its stand-in for a cloud. Its calls may overlap, but a crash fails them all.
type Session struct {
	name    string
	limits  Limits
	process *process
	cloud   *cloud
}

// Start runs a provider. What it asks of its cloud goes to a mock, or is refused if that is nil.
func Start(ctx context.Context, name, executable string, limits Limits, mock http.Handler) (*Session, error) {
	c, err := newCloud(mock)
	if err != nil {
		return nil, err
	}
	p, err := startProcess(ctx, executable, c.environment(name), limits.Start)
	if err != nil {
		return nil, errors.Join(err, c.server.Close())
	}
	return &Session{name, limits, p, c}, nil
}

// Close kills the provider.
func (s *Session) Close() {
	s.process.stop()
	_ = s.cloud.server.Close()
}

// CloudRequests counts what the provider has asked of its cloud.
func (s *Session) CloudRequests() int64 { return s.cloud.requests.Load() }

// Call makes any call of the protocol, by its name in version 6.
func (s *Session) Call(ctx context.Context, name protoreflect.Name, request Request, limit time.Duration) (*Response, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if requests := s.CloudRequests(); s.limits.Refused > 0 {
		go func() {
			for asked, ticks := false, time.Tick(s.limits.Refused); ; asked = s.CloudRequests() > requests {
				select {
				case <-ctx.Done():
					return
				case <-ticks:
					if asked {
						cancel()
					}
				}
			}
		}()
	}
	response := &Response{}
	return response, s.process.invoke(ctx, name, request, response)
}

// Prepare has the provider set itself up, which some do only when they are asked for their schema.
func (s *Session) Prepare(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.limits.Start)
	defer cancel()
	return s.process.invoke(ctx, "GetProviderSchema", Request{}, nil)
}

func (s *Session) describe(ctx context.Context) (*description, error) {
	response, err := s.Call(ctx, "GetProviderSchema", Request{}, s.limits.Start)
	if err != nil {
		return nil, err
	}
	return &response.description, response.Failure()
}

// capabilities are those of a recent Terraform. A provider refuses a write-only argument without this one.
var capabilities = json.RawMessage(`{"writeOnlyAttributesAllowed":true}`)

// Configure gives the provider made-up settings, under the caller's own.
func (s *Session) Configure(ctx context.Context, schema *catalog.Schema, users map[string]cty.Value) error {
	settings, err := protocol.Shape(schema, provider.StandIn{Address: s.cloud.address}.Settings(s.name, schema, users))
	if err != nil {
		return err
	}
	packed, err := Pack(schema.ObjectType(), settings)
	if err != nil {
		return err
	}
	response, err := s.Call(ctx, "ConfigureProvider", Request{TerraformVersion: "1.15.5", Config: packed[0], ClientCapabilities: capabilities}, s.limits.Call)
	if err != nil {
		return err
	}
	return response.Failure()
}

// Validate lists what the provider finds wrong with the configuration of a resource or a data source.
func (s *Session) Validate(ctx context.Context, mode model.Mode, typeName string, kind cty.Type, config cty.Value) ([]protocol.Objection, error) {
	packed, err := Pack(kind, config)
	if err != nil {
		return nil, err
	}
	name, request := protoreflect.Name("ValidateDataResourceConfig"), Request{TypeName: typeName, Config: packed[0]}
	if mode == model.Managed {
		name, request.ClientCapabilities = "ValidateResourceConfig", capabilities
	}
	response, err := s.Call(ctx, name, request, s.limits.Call)
	if err != nil {
		return nil, err
	}
	return response.objections(), nil
}

// Plan asks for the plan of one object. A null prior makes it a create.
func (s *Session) Plan(ctx context.Context, typeName string, kind cty.Type, prior, proposed, config cty.Value) (protocol.Answer, error) {
	packed, err := Pack(kind, prior, proposed, config)
	if err != nil {
		return protocol.Answer{}, err
	}
	response, err := s.Call(ctx, "PlanResourceChange", Request{TypeName: typeName, PriorState: packed[0], ProposedNewState: packed[1], Config: packed[2]}, s.limits.Call)
	if err != nil {
		return protocol.Answer{}, err
	}
	answer := protocol.Answer{Legacy: response.LegacyTypeSystem, Private: response.PlannedPrivate}
	if err := response.Failure(); err != nil {
		return answer, err
	}
	for _, path := range response.RequiresReplace {
		answer.Forcing = append(answer.Forcing, path.path())
	}
	answer.Planned, err = response.PlannedState.Value(kind)
	return answer, err
}

func (s *Session) upgrade(ctx context.Context, typeName string, kind cty.Type, version int64, stored []byte) (cty.Value, error) {
	response, err := s.Call(ctx, "UpgradeResourceState", Request{TypeName: typeName, Version: version, RawState: &Packed{JSON: stored}}, s.limits.Call)
	if err == nil {
		err = response.Failure()
	}
	if err != nil {
		return cty.NilVal, err
	}
	return response.UpgradedState.Value(kind)
}
