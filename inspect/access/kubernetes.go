package access

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/model"
	"planwalk/provider"
)

// This file reads Kubernetes' roles and bindings, which name each other by kind, namespace and name, and never by an id.

// cluster tells apart the provider blocks of a stack, since two clusters may each have a role of one name. It is empty for the default one.
func (o *objects) cluster(address model.Instance) string {
	return o.clusters.Get(address, func() (cluster string) {
		o.Evaluate(func(s *eval.Snapshot) {
			block, module := o.Config.Resource(address.Resource), s.ModuleAt(address.Module)
			if block == nil || module == nil {
				return
			}
			if in, found := predict.ProviderBlock(module, block.Provider); found != nil && (found.Alias != "" || !in.Address.IsRoot()) {
				cluster = in.Address.Qualify(found.String())
				if found.ForEach != nil { // OpenTofu's, of which an instance usually takes the one with its own key.
					cluster += address.Module.String() + address.Key.String()
				}
			}
		})
		return cluster
	})
}

// text is the one value of an argument that names something. Unlike a word, it may hold a token.
func (r *reader) text(path string) string {
	members := r.members(path)
	if len(members) == 0 {
		return ""
	}
	if len(members) > 1 || members[0].when != "" {
		r.unread = cmp.Or(r.unread, notKnown)
	}
	return textOf(members[0].value)
}

// namespace is that of the object itself. It is empty for one that belongs to the whole cluster.
func (r *reader) namespace() string {
	if r.Namespace == "" {
		return ""
	}
	own := *r
	own.block = member{value: model.Null}
	namespace := own.text(r.Namespace)
	r.unread = own.unread
	return cmp.Or(namespace, "default")
}

// inCluster is a name that is shown as words, and that holds in the object's cluster alone.
func (r *reader) inCluster(shown string, parts ...string) name {
	n := plain(shown)
	n.key = strings.Join(append(parts, r.known.cluster(r.address)), "\x06")
	return n
}

func (r *reader) serviceAccount(namespace, account string) name {
	n := r.inCluster(namespace+"/"+account, "ServiceAccount", namespace, account)
	n.party.noun = "service account"
	return n
}

// isNewServiceAccount reports whether the plan creates a service account that was not there before.
func (o *objects) isNewServiceAccount(account name) bool {
	if o.newAccounts == nil {
		o.newAccounts = map[string]bool{}
		for _, change := range o.all {
			if !slices.Contains(provider.KnownAccess().ServiceAccounts, change.Address.Type) {
				continue
			}
			isNew, value := change.Actions.Is(model.Create), change.Before
			if isNew {
				value = change.After
			}
			r := reader{known: o, address: change.Address, object: &object{argument: stored(value, value, false)}, content: &strings.Builder{}}
			r.block.value, r.Namespace = model.Null, "metadata.namespace"
			key := r.serviceAccount(r.namespace(), r.text("metadata.name")).key
			if soFar, seen := o.newAccounts[key]; r.unread == nil {
				o.newAccounts[key] = isNew && (soFar || !seen)
			}
		}
	}
	return o.newAccounts[account.key]
}

// roleKey is what bindings call the role that an object defines.
func (r *reader) roleKey() string {
	return r.inCluster("", r.namespace(), r.text(r.RBAC.Name)).key
}

// rbacRule reads one rule of a role.
func (r *reader) rbacRule() []*statement {
	groups := r.names([]string{r.RBAC.Groups}, plain)
	// The core group is written "", which is no member, and which a provider may store as null.
	isCore := func(group cty.Value) bool { return textOf(group) == "" }
	if all, _ := model.Attribute(r.RBAC.Groups).In(r.block.value).Unmark(); groups == nil || all.IsKnown() && model.IsSequence(all.Type()) && slices.ContainsFunc(all.AsValueSlice(), isCore) {
		groups = append(groups, plain(""))
	}
	s := statement{what: r.names(r.What, folded), on: r.names([]string{r.RBAC.URLs}, plain)}
	for i := range s.on {
		s.on[i].key, s.on[i].text = "url:"+s.on[i].key, "url:"+s.on[i].text
	}
	for _, resource := range r.names([]string{r.RBAC.Resources}, plain) {
		for _, group := range groups {
			on := plain(group.key + "/" + resource.key)
			on.when, on.party.Text = resource.when+group.when, strings.TrimSuffix(resource.text+"."+group.text, ".")
			if on.key == "*/*" {
				on.party = anything.party
			}
			s.on = append(s.on, on)
		}
	}
	if only := r.names([]string{r.RBAC.Names}, plain); only != nil {
		s.clauses = []clause{{key: "the name", values: only}}
	}
	if s.unread = r.unread; r.unread == notShown {
		return []*statement{r.opaque(notShown)}
	}
	return []*statement{&s}
}

// rbacSubject reads one subject of a binding.
func (r *reader) rbacSubject() []*statement {
	kind, called, namespace := r.text("kind"), r.text("name"), r.namespace()
	who := r.inCluster(called, kind, called)
	if who.party.noun = strings.ToLower(kind); kind == "ServiceAccount" {
		who = r.serviceAccount(cmp.Or(r.text("namespace"), namespace, "default"), called)
	}
	// A binding in a namespace may name a role of the whole cluster, and then gives it for that namespace alone.
	home, role := namespace, r.text(r.Role[0]+".name")
	if r.text(r.Role[0]+".kind") == "ClusterRole" {
		home = ""
	}
	s := statement{who: []name{who}, what: []name{r.inCluster(role, home, role)}, on: []name{{}}, role: true}
	if namespace != "" {
		s.clauses = []clause{{key: "the namespace", values: []name{plain(namespace)}}}
	}
	if s.unread = r.unread; r.unread != nil && r.unread != isSecret {
		s.content = r.content.String()
	}
	return []*statement{&s}
}
