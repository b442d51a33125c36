// Package plugin runs a real provider for the tools, with a mock in place of its cloud. Unlike planwalk itself, it may apply.
package plugin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/zclconf/go-cty/cty"

	client "planwalk/loader/plugin"
	"planwalk/model"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

const applyTimeout = 6 * time.Minute

var limits = client.Limits{Start: 2 * time.Minute, Call: 30 * time.Second}

// ErrCrashed says that a provider died or hung. The next call starts another.
var ErrCrashed = errors.New("the provider crashed or hung")

// Plugin is one provider. Its calls may overlap, but a crash fails them all.
type Plugin struct {
	provider   catalog.Contents
	in         Installation
	mock       http.Handler
	hasAccount bool

	starting sync.Mutex
	session  *client.Session
}

// New readies a provider. Its requests are passed on to the mock at upstream, or refused if that is nil.
func New(in Installation, provider catalog.Contents, upstream *url.URL) *Plugin {
	return &Plugin{provider: provider, in: in, mock: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.Header.Get("X-Amz-Target"), ".ValidateStateMachineDefinition"): // moto lacks this call, without which no state machine can be planned.
			_, _ = fmt.Fprint(w, `{"result":"OK"}`)
		case upstream == nil:
			w.WriteHeader(http.StatusForbidden)
		default:
			httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, r)
		}
	}), hasAccount: upstream != nil}
}

// Close ends the provider.
func (p *Plugin) Close() {
	p.starting.Lock()
	defer p.starting.Unlock()
	if p.session != nil {
		p.session.Close()
		p.session = nil
	}
}

// Start starts the provider, unless it is running.
func (p *Plugin) Start() error {
	_, err := p.running()
	return err
}

func (p *Plugin) running() (*client.Session, error) {
	p.starting.Lock()
	defer p.starting.Unlock()
	if p.session != nil {
		return p.session, nil
	}
	executable, err := p.in.executable(p.provider.Provider)
	if err != nil {
		return nil, err
	}
	ctx := context.Background()
	session, err := client.Start(ctx, p.provider.Name, executable, limits, p.mock)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", p.provider.Name, err)
	}
	if err = session.Prepare(ctx); err == nil {
		err = session.Configure(ctx, p.provider.Settings, map[string]cty.Value{"skip_requesting_account_id": cty.BoolVal(!p.hasAccount)})
	}
	if err != nil {
		session.Close()
		return nil, fmt.Errorf("starting %s: %w", p.provider.Name, err)
	}
	p.session = session
	return session, nil
}

func (p *Plugin) call(ask func(*client.Session) error) error {
	session, err := p.running()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCrashed, err)
	}
	if err = ask(session); errors.Is(err, protocol.ErrCrashed) || errors.Is(err, protocol.ErrHung) {
		p.Close()
		return ErrCrashed
	}
	return err
}

// Objection is an error diagnostic from a provider, with its path as dotted names.
type Objection struct{ Path, Text string }

func (o Objection) Error() string { return o.Path + ": " + o.Text }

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
func (p *Plugin) Validate(typeName string, ty cty.Type, config cty.Value) (found []Objection, err error) {
	err = p.call(func(s *client.Session) error {
		objections, err := s.Validate(context.Background(), model.Managed, typeName, ty, config)
		for _, o := range objections {
			found = append(found, Objection{protocol.Dotted(o.Path), o.Summary + ": " + o.Detail})
		}
		return err
	})
	return found, err
}

// Plan asks for the plan of one object. A null prior makes it a create.
func (p *Plugin) Plan(typeName string, ty cty.Type, prior, proposed, config cty.Value) (a Answer, err error) {
	err = p.call(func(s *client.Session) error {
		requests := s.CloudRequests()
		answer, err := s.Plan(context.Background(), typeName, ty, prior, proposed, config)
		a = Answer{Planned: answer.Planned, ForcingPaths: answer.Forcing, Legacy: answer.Legacy, CloudRequests: s.CloudRequests() - requests, private: answer.Private}
		for _, path := range answer.Forcing {
			a.Forcing = append(a.Forcing, protocol.Dotted(path))
		}
		return err
	})
	return a, err
}

// Create applies the plan of a create, and gives the state that the provider stores.
func (p *Plugin) Create(typeName string, ty cty.Type, plan Answer, config cty.Value) (state cty.Value, err error) {
	packed, err := client.Pack(ty, cty.NullVal(ty), plan.Planned, config)
	if err != nil {
		return cty.NilVal, err
	}
	session, err := p.running()
	if err != nil {
		return cty.NilVal, err
	}
	request := client.Request{TypeName: typeName, PriorState: packed[0], PlannedState: packed[1], Config: packed[2], PlannedPrivate: plan.private}
	response, err := session.Call(context.Background(), "ApplyResourceChange", request, applyTimeout)
	if err = errors.Join(err, response.Failure()); err != nil {
		return cty.NilVal, err
	}
	return response.NewState.Value(ty)
}
