package cure

import (
	"fmt"
	"slices"

	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/loader/config"
	"planwalk/model"
)

// Cure is a patch, and what it has to bring about.
type Cure struct {
	Patch
	Goal Goal
	// For are the changes that it is meant to alter.
	For []*model.Change
	// Free says that it gives nothing up, so that it is offered without being asked for.
	Free bool
}

// Goal is what a cure must do to the changes that it is for.
type Goal uint8

// The goals.
const (
	// Ease is met if one of them does less harm.
	Ease Goal = iota
	// Rekey is Ease for objects that trade places: the item that left a list is destroyed, and not the last one.
	Rekey
	// Keep is met if each does less harm, and none may be destroyed.
	Keep
	// CreateFirst is met if each is created before its old object goes, under another name.
	CreateFirst
	// Adopt is met if each is imported, and not made.
	Adopt
)

// Forecast is what is predicted of one version of a configuration.
type Forecast struct {
	Plan   *model.Plan
	Config *config.Config
	// Errors counts the errors by their summaries, which an edit does not move.
	Errors map[string]int
}

// Outcome is what some cures do to a plan.
type Outcome struct {
	// Destroyed and Updated count objects, without the cures and with them.
	Destroyed, Updated [2]int
	// Unsure counts those that are spared unless a provider says otherwise.
	Unsure int
}

func (o Outcome) String() string {
	words := fmt.Sprintf("%d destroyed → %d", o.Destroyed[0], o.Destroyed[1])
	if o.Destroyed[0] == o.Destroyed[1] && o.Updated[0] > o.Updated[1] {
		words = fmt.Sprintf("%d updated → %d", o.Updated[0], o.Updated[1])
	}
	if o.Unsure > 0 {
		words += ", with " + display.Count(o.Unsure, "object") + " in doubt"
	}
	return words
}

// Add sums the outcomes of two stacks.
func (o Outcome) Add(other Outcome) Outcome {
	for i := range 2 {
		o.Destroyed[i], o.Updated[i] = o.Destroyed[i]+other.Destroyed[i], o.Updated[i]+other.Updated[i]
	}
	o.Unsure += other.Unsure
	return o
}

// harm ranks what a change does to an object that exists.
type harm uint8

const (
	untouched harm = iota
	// seemsUntouched has no action, but a provider may know better.
	seemsUntouched
	updated
	inDoubt
	likelyDestroyed
	destroyed
)

func harmOf(change *model.Change) harm {
	switch {
	case change == nil:
		return untouched
	case change.Actions.Has(model.Delete) && change.Certain():
		return destroyed
	case change.Actions.Has(model.Delete):
		return likelyDestroyed
	case change.Actions.Idle() && change.Could&(model.Replaces|model.Deletes) != 0:
		return seemsUntouched
	case change.MayReplace || change.Could&(model.Replaces|model.Deletes) != 0:
		return inDoubt
	case change.Actions.Is(model.Update):
		return updated
	}
	return untouched
}

// object is the same for one real thing in two predictions, wherever they move it.
type object struct {
	address model.Instance
	deposed string
}

func objectOf(plan *model.Plan, change *model.Change) object {
	// A real plan's moves have been made in the state that predictions start from.
	if change.MovedFrom != nil && plan.Source == model.FromPrediction {
		return object{*change.MovedFrom, change.Deposed}
	}
	return object{change.Address, change.Deposed}
}

// indexed is a forecast with its changes by object.
type indexed struct {
	Forecast
	existing map[object]*model.Change
	imported map[model.Instance]*model.Change
	creates  int
	clashes  int
}

func index(forecast Forecast) *indexed {
	x := &indexed{Forecast: forecast, existing: map[object]*model.Change{}, imported: map[model.Instance]*model.Change{}}
	for _, change := range forecast.Plan.Changes {
		if change.Actions.Has(model.Create) {
			x.creates++
		}
		if change.Actions.CreatesFirst() && (risk.Pair{Old: change, New: change}).SharesName(forecast.Config) {
			x.clashes++
		}
		if change.Importing {
			x.imported[change.Address] = change
		} else if change.Address.Mode == model.Managed && !change.Actions.Is(model.Create) {
			x.existing[objectOf(forecast.Plan, change)] = change
		}
	}
	return x
}

// Prover tries cures on one plan. It is not safe for concurrent use.
type Prover struct {
	Plan   *model.Plan
	Config *config.Config
	// Predict plans a version of the configuration from the state that Plan starts from.
	Predict func(*config.Config) (Forecast, error)

	// base is the prediction with no cure. Cures are held against that, so that what planwalk cannot predict of a real plan
	// counts neither for them nor against them.
	base     *indexed
	baseless bool
	trials   []trial
}

// trial is some cures that were tried together.
type trial struct {
	cures   []*Cure
	harms   bool
	idle    []*Cure
	outcome Outcome
}

// CanTry reports whether the configuration is at hand, and can be predicted.
func (p *Prover) CanTry() bool {
	if p.base == nil && !p.baseless {
		if p.baseless = p.Config.Sketch || p.Config.Broken; !p.baseless {
			forecast, err := p.Predict(p.Config)
			if p.baseless = err != nil; err == nil {
				p.base = index(forecast)
			}
		}
	}
	return !p.baseless
}

// mostTrials bounds the predictions of one proof. Cures that are still untried then are not offered.
const mostTrials = 24

// Prove gives the cures that, made together, each meet their goal and make nothing worse. They are tried all at once, since
// one may need another and a prediction costs as much as the plan. Only if that does harm are they tried in halves.
func (p *Prover) Prove(cures []*Cure) (proven []*Cure, outcome Outcome) {
	if len(cures) == 0 || !p.CanTry() {
		return nil, outcome
	}
	pending := [][]*Cure{cures}
	for left := mostTrials; len(pending) > 0 && left > 0; left-- {
		batch := pending[0]
		pending = pending[1:]
		switch t := p.try(slices.Concat(proven, batch)); {
		case !t.harms && t.idle == nil:
			proven, outcome = t.cures, t.outcome
		case t.harms && len(batch) > 1:
			pending = append(pending, batch[:len(batch)/2], batch[len(batch)/2:])
		case !t.harms:
			rest := slices.DeleteFunc(slices.Clone(batch), func(one *Cure) bool { return slices.Contains(t.idle, one) })
			if len(rest) > 0 && len(rest) < len(batch) {
				pending = slices.Insert(pending, 0, rest)
			}
		}
	}
	return proven, outcome
}

// Effect is what cures do to the plan, whichever plan they were made for. It reports false if they make anything worse.
func (p *Prover) Effect(cures []*Cure) (Outcome, bool) {
	if len(cures) == 0 || !p.CanTry() {
		return p.outcome(harmOf), len(cures) == 0
	}
	t := p.try(cures)
	return t.outcome, !t.harms
}

func (p *Prover) try(cures []*Cure) trial {
	if at := slices.IndexFunc(p.trials, func(t trial) bool { return slices.Equal(t.cures, cures) }); at >= 0 {
		return p.trials[at]
	}
	t := trial{cures: cures, harms: true}
	if patched, err := Together(cures).Apply(p.Config); err == nil && !patched.Broken {
		if forecast, err := p.Predict(patched); err == nil {
			after := index(forecast)
			t.harms, t.outcome = p.isWorse(cures, after), p.outcome(func(change *model.Change) harm { return p.harmAfter(change, after) })
			for _, one := range cures {
				if !p.meets(one, after) {
					t.idle = append(t.idle, one)
				}
			}
		}
	}
	p.trials = append(p.trials, t)
	return t
}

func (p *Prover) isWorse(cures []*Cure, after *indexed) bool {
	for summary, count := range after.Errors {
		if count > p.base.Errors[summary] {
			return true
		}
	}
	trading := map[object]bool{}
	for _, one := range cures {
		for _, change := range one.For {
			if one.Goal == Rekey {
				trading[objectOf(p.Plan, change)] = true
			}
		}
	}
	lost := 0
	for id, change := range after.existing {
		was, now := harmOf(p.base.existing[id]), harmOf(change)
		if now > was && !trading[id] {
			return true
		}
		lost += count(now >= likelyDestroyed) - count(was >= likelyDestroyed)
	}
	return lost > 0 || after.creates > p.base.creates || after.clashes > p.base.clashes
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// harmAfter is what becomes of a change of the plan. It stays as it is unless the cures alter what is predicted of it.
func (p *Prover) harmAfter(change *model.Change, after *indexed) harm {
	id := objectOf(p.Plan, change)
	switch was, now := harmOf(p.base.existing[id]), harmOf(after.existing[id]); {
	case was == destroyed && now == likelyDestroyed && change.Actions.Replaces():
		return inDoubt // As when a read is no longer put off: its answer now decides, and only the provider has that.
	case now != was:
		return now
	}
	return harmOf(change)
}

func (p *Prover) meets(one *Cure, after *indexed) bool {
	met := 0
	for _, change := range one.For {
		now, left := after.existing[objectOf(p.Plan, change)], p.harmAfter(change, after)
		eased := left < harmOf(change)
		switch one.Goal {
		case Ease, Rekey:
			if eased && left < likelyDestroyed {
				return true
			}
		case Keep:
			met += count(eased && left < inDoubt)
		case CreateFirst:
			met += count(now != nil && now.Actions.CreatesFirst() && !(risk.Pair{Old: now, New: now}).SharesName(after.Config))
		case Adopt:
			met += count(after.imported[change.Address] != nil && !after.imported[change.Address].Actions.Has(model.Create))
		}
	}
	return met > 0 && met == len(one.For)
}

func (p *Prover) outcome(harmAfter func(*model.Change) harm) (o Outcome) {
	for _, change := range p.Plan.Changes {
		if change.Address.Mode != model.Managed || change.Actions.Is(model.Create) {
			continue
		}
		was, now := harmOf(change), harmAfter(change)
		for i, one := range [2]harm{was, now} {
			o.Destroyed[i], o.Updated[i] = o.Destroyed[i]+count(one >= likelyDestroyed), o.Updated[i]+count(one == updated)
		}
		o.Unsure += count(now < was && was >= likelyDestroyed && (now == inDoubt || now == seemsUntouched))
	}
	return o
}
