package plugin

import (
	"cmp"
	"context"
	"errors"
	"path"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/provider/protocol"
)

// A provider is given up on after this many crashes. A hang counts as half of them, since each costs a wait.
const maxFailures = 6

// installed is one provider on disk, which is started when it is first needed. Its methods need the mutex.
type installed struct {
	lock   config.Lock
	dir    string
	limits Limits

	mutex            sync.Mutex
	executable, hash string
	session          *Session
	description      *description
	types            map[typeKey]*resourceType
	// settings are the user's that it was last configured with, and cty.NilVal if it was not.
	settings cty.Value
	// shunsSettings says that configuring it ends in a crash or a hang. Most providers plan well enough without.
	shunsSettings bool
	failures      int
	// refusal is why it is not started, or not again.
	refusal error
	// unvalidated is the first failure to validate a block.
	unvalidated error
}

func (p *installed) start(ctx context.Context) (err error) {
	if p.session != nil || p.refusal != nil || ctx.Err() != nil {
		return cmp.Or(p.refusal, ctx.Err())
	}
	if p.executable == "" {
		p.executable, p.hash, err = vet(ctx, p.lock, p.dir)
	}
	if err == nil {
		p.session, err = Start(ctx, path.Base(p.lock.Source), p.executable, p.limits, nil)
	}
	if err == nil && p.description != nil {
		err = p.session.Prepare(ctx)
	} else if err == nil {
		if p.description, err = p.session.describe(ctx); err == nil {
			keep(p, "schemas", p.description)
		} else {
			p.description = nil
		}
	}
	if err != nil {
		if p.stop(); ctx.Err() == nil {
			p.refusal = err
		}
	}
	return err
}

func (p *installed) stop() {
	if p.session != nil {
		p.session.Close()
	}
	p.session, p.settings = nil, cty.NilVal
}

// configure passes over an objection to the settings, which are made up after all. A provider that then cannot plan says so, or crashes.
func (p *installed) configure(ctx context.Context, settings map[string]cty.Value) error {
	if err := p.start(ctx); err != nil || p.shunsSettings || p.settings != cty.NilVal && p.settings.RawEquals(cty.ObjectVal(settings)) {
		return err
	}
	schema, _, err := readSchema(p.description.Provider)
	if err != nil {
		return err
	}
	if err = p.session.Configure(ctx, schema, settings); isFatal(err) {
		p.stop()
		p.shunsSettings = ctx.Err() == nil
		return p.start(ctx)
	}
	p.settings = cty.ObjectVal(settings)
	return nil
}

func isFatal(err error) bool {
	return errors.Is(err, protocol.ErrCrashed) || errors.Is(err, protocol.ErrHung)
}

// ask puts one question to the provider, and discards an answer for which it has turned to its cloud.
func (p *installed) ask(ctx context.Context, question func(*Session) error) error {
	if err := p.start(ctx); err != nil {
		return err
	}
	requests := p.session.CloudRequests()
	failure := question(p.session)
	err := failure
	if p.session.CloudRequests() > requests {
		err = protocol.ErrNeedsCloud
	}
	if isFatal(failure) {
		if p.stop(); ctx.Err() != nil {
			return ctx.Err()
		}
		if p.failures++; errors.Is(err, protocol.ErrHung) {
			p.failures += maxFailures/2 - 1
		}
		if p.failures >= maxFailures {
			p.refusal = err
		}
	}
	return err
}
