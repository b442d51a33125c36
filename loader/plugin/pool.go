package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"planwalk/loader/config"
)

// Pool holds the providers of one run, so that each is started once however many stacks use it.
// Its zero value is ready, and starts nothing until Allow. A nil one never does.
type Pool struct {
	// Limits has defaults.
	Limits Limits

	allowed   atomic.Bool
	mutex     sync.Mutex
	providers map[string]*installed
	cancels   []context.CancelFunc
}

var defaultLimits = Limits{Start: 30 * time.Second, Call: 10 * time.Second, Refused: time.Second / 2}

var errNotAllowed = errors.New("providers are not to be started")

// Allow records the user's leave to start providers.
func (p *Pool) Allow() { p.allowed.Store(true) }

// IsAllowed reports whether providers may be started.
func (p *Pool) IsAllowed() bool { return p != nil && p.allowed.Load() }

// Find looks for a locked provider in folders that are laid out as .terraform/providers is. The context bounds all its answers.
func (p *Pool) Find(ctx context.Context, lock config.Lock, folders []string) (Provider, error) {
	if !p.IsAllowed() {
		return Provider{}, errNotAllowed
	}
	dir, err := locate(lock, folders)
	if err != nil {
		return Provider{}, err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.providers == nil {
		p.providers = map[string]*installed{}
	}
	key := fmt.Sprint(lock)
	if p.providers[key] == nil {
		p.providers[key] = &installed{lock: lock, dir: dir, limits: cmp.Or(p.Limits, defaultLimits), types: map[typeKey]*resourceType{}}
	}
	ctx, cancel := context.WithCancel(ctx)
	p.cancels = append(p.cancels, cancel)
	return Provider{p.providers[key], ctx}, nil
}

// Close ends every question and every provider.
func (p *Pool) Close() {
	p.allowed.Store(false)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, cancel := range p.cancels {
		cancel()
	}
	for _, one := range p.providers {
		one.mutex.Lock()
		one.stop()
		one.mutex.Unlock()
	}
}
