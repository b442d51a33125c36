package access

import (
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/model"
	"planwalk/provider"
)

// This file is about objects that get access by using another: a function that runs as a role, or a machine in a security group.

// uses reads the identities that an object acts as, or the groups that it is in.
func (r *reader) uses() (all []*statement) {
	s := statement{form: actsAs, what: []name{plain("use")}, defaulted: r.Defaulted}
	if r.Kind == provider.Joins {
		s.form, s.what = joins, []name{plain("membership")}
	}
	s.on = r.names(r.Role, func(text string) name {
		if r.Namespace != "" {
			return r.serviceAccount(r.namespace(), text)
		}
		return r.named(text, r.RoleOf)
	})
	if s.unread = r.unread; s.on == nil {
		return nil
	}
	return []*statement{&s}
}

// isNews reports whether a difference in what an object uses tells of access that nothing else does.
func (c *comparison) isNews(d difference, gained bool) bool {
	switch {
	case d.form != actsAs && d.form != joins:
		return true
	case d.form == joins && c.known.isNew(d.owner): // A group lets traffic at whatever is made in it.
		return false
	case gained: // All that a new role is given has lines of its own.
		return d.form == joins || !c.known.isNew(d.on.party.Object) && !c.known.isNewServiceAccount(d.on)
	}
	// A provider fills a default in again for a replacement.
	return !c.known.goes(d.owner) && !c.known.goes(d.on.party.Object) && (!d.defaulted || !c.known.replaces(d.owner))
}

func (o *objects) replaces(address model.Instance) bool {
	return o.changes[address] != nil && o.changes[address].Actions.Replaces()
}

// isNew reports whether an object is created, and not in the place of one that had its name.
func (o *objects) isNew(address model.Instance) bool {
	return o.comes(address) && !o.heirs.Get(address.Type, func() map[model.Instance]bool {
		heirs := map[model.Instance]bool{}
		for _, heir := range o.successorsAmong(address.Type) {
			heirs[heir] = true
		}
		return heirs
	})[address]
}

// keepsItsUses reports whether an object grants nothing to others, and uses what it did. Most changes of most machines are such, and need no reading.
func keepsItsUses(a *analysis.Analysis, change *model.Change) bool {
	return !slices.ContainsFunc(provider.Grants(change.Address.Type), func(g provider.Grant) bool {
		if !g.IsUse() {
			return true
		} else if change.Actions.Idle() && change.Could == 0 {
			return false
		}
		return slices.ContainsFunc([]string{g.Role[0], g.Namespace}, func(path string) bool {
			if path == "" {
				return false
			}
			name, _, _ := strings.Cut(path, ".")
			was, now := change.Before.At(model.Attribute(name)), change.After.At(model.Attribute(name))
			if block := a.Config.Resource(change.Address.Resource); !now.IsKnown() && block != nil && !a.Config.Sketch && !block.Body.Sets(name) {
				now = model.Null
			}
			return !now.IsWhollyKnown() || (!model.Same(was, now) || change.Could&model.Creates != 0) && len(flatten(flatten(nil, was, ""), now, "")) > 0
		})
	})
}
