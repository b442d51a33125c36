package provider

import (
	"bytes"
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"planwalk/model"
	"planwalk/provider/catalog"
)

// GrantKind says how the arguments of a Grant are read.
type GrantKind string

// The kinds of grant.
const (
	// HeldBy gives the holder itself a document's statements, or a role.
	HeldBy GrantKind = "held_by"
	// Guards lets others at the holder.
	Guards GrantKind = "guards"
	// Defines is a policy or a role that grants nothing until something names it.
	Defines GrantKind = "defines"
	// Network lets traffic in to the holder, or out of it.
	Network GrantKind = "network"
	// Limits takes access away for as long as What is set.
	Limits GrantKind = "limits"
	// ActsAs gives the object all that the identity in Role may do, and Joins all the traffic that the group in Role allows.
	ActsAs GrantKind = "acts_as"
	Joins  GrantKind = "joins"
	// Binds gives the Kubernetes role in Role to the subject in Each.
	Binds GrantKind = "binds"
	// Unread decides access in a way that planwalk does not read.
	Unread GrantKind = "unread"
)

// Names is a list that is written with spaces between.
type Names []string

// UnmarshalYAML splits a text at its spaces.
func (n *Names) UnmarshalYAML(node *yaml.Node) error {
	*n = strings.Fields(node.Value)
	return nil
}

// Grant says which arguments of a type grant access. A dot leads into a nested block. Within Each, a name is looked for in that block first.
type Grant struct {
	Kind GrantKind
	// Each is the nested block of which every one is a grant.
	Each string
	// Holder names what the grant is attached to, which is of the type Of. With none, that is the object itself.
	Holder Names
	Of     string
	// Apart keeps the grant from being held against the holder's others.
	Apart string
	// Place are arguments that tell holders of one name apart, and that a provider may fill in.
	Place Names
	// Mirrors says that, where it is not written, the provider fills the argument in with what other resources grant.
	Mirrors bool
	// Seldom says that an argument which a provider fills in is hardly ever written.
	Seldom bool
	// StandsIn says that the object is only a setting of a holder that it does not name, such as the account.
	StandsIn bool `yaml:"stands_in"`
	// HasParts says that a grant on the holder is not one on what it holds, as with a bucket and its objects.
	HasParts bool `yaml:"has_parts"`
	// Document holds an AWS policy, and Bindings a Google one.
	Document, Bindings string
	// Role names a policy or a role, which may be an object of the type RoleOf. Several are spellings of the same.
	Role   Names
	RoleOf string `yaml:"role_of"`
	// Who is of the type WhoOf, if it is an object. Except takes from What.
	Who, What, Except, Conditions Names
	WhoOf                         string `yaml:"who_of"`
	// Says is put before each What, or stands for it.
	Says string
	// Unless is a switch that turns the grant off.
	Unless string
	// Only is an argument, and then the values for which the grant holds.
	Only Names
	// Defaulted says that the provider picks a Role where none is written.
	Defaulted bool
	// Namespace holds the Kubernetes namespace of the object. RBAC is set for a Kubernetes role, whose verbs are What.
	Namespace string
	RBAC      struct{ Name, Groups, Resources, Names, URLs string }

	// Direction and Effect are a word, such as "ingress" or "deny", or else the argument that holds one.
	Direction, Effect, Priority, Protocol string
	// Ports lists ports and ranges, and Span is the two ends of one range. Addresses is the same for who may connect.
	Ports, Span, Addresses Names
	// Peers are the other end, whatever the direction. From and To are the two ends of the traffic, and Targets the holder's end.
	Peers, From, To, Targets Names
	// Itself is a switch that makes the holder a peer, and Outbound one that stands for Direction.
	Itself, Outbound string
	// OpenByDefault says that a rule with no peer is for every address.
	OpenByDefault bool `yaml:"open_by_default"`
}

// IsUse reports whether the grant is to the object itself, by way of another that it names.
func (g Grant) IsUse() bool { return g.Kind == ActsAs || g.Kind == Joins }

// Arguments lists the paths that a grant reads.
func (g Grant) Arguments() []string {
	return slices.DeleteFunc(slices.Concat(Names{g.Each, g.Namespace, g.RBAC.Name}, g.Holder, g.Place, g.Only[:min(len(g.Only), 1)], g.terms()), func(path string) bool { return path == "" })
}

// terms are the paths that say who may do what.
func (g Grant) terms() []string {
	return slices.Concat(Names{g.Document, g.Bindings, g.Unless, g.Direction, g.Effect, g.Priority, g.Protocol, g.Itself, g.Outbound, g.RBAC.Groups, g.RBAC.Resources, g.RBAC.Names, g.RBAC.URLs},
		g.Role, g.Who, g.What, g.Except, g.Conditions, g.Ports, g.Span, g.Addresses, g.Peers, g.From, g.To, g.Targets)
}

// Access is what is known of who may do what.
type Access struct {
	Types map[string][]Grant
	Uses  []Use
	// ServiceAccounts are the types that make one in Kubernetes.
	ServiceAccounts Names `yaml:"service_accounts"`
	// Policies lists the types that hold nothing but a resource's policy: its argument, then the holder's argument and type, if any.
	Policies map[string]Names
	// Identifiers are the attributes by which a grant names any object, and Labels those that only tell it from others of its type.
	Identifiers, Labels Names
	// Owners are the roles that allow everything, and Everyone the principals that anyone can be.
	Owners, Everyone Names
	// RoleNames gives the built-in roles that are often named by their id.
	RoleNames map[string]string `yaml:"role_names"`
}

//go:embed access.yaml
var accessText []byte

// KnownAccess must not be changed.
var KnownAccess = sync.OnceValue(func() *Access {
	var all Access
	decoder := yaml.NewDecoder(bytes.NewReader(accessText))
	decoder.KnownFields(true)
	intact("access.yaml", decoder.Decode(&all))
	for name, parts := range all.Policies {
		parts = append(parts, "", "")
		all.Types[name] = append(all.Types[name], Grant{Kind: Guards, Document: parts[0], Holder: strings.Fields(parts[1]), Of: parts[2], StandsIn: strings.HasSuffix(name, "_policy")})
	}
	return &all
})

var grantsByType sync.Map

// Grants lists the ways in which a type grants access. Most have none.
func Grants(resourceType string) []Grant {
	found, known := grantsByType.Load(resourceType)
	if !known {
		grants, listed := KnownAccess().Types[resourceType]
		if at := strings.LastIndex(resourceType, "_iam_"); !listed && at >= 0 && strings.HasPrefix(resourceType, "google_") {
			grants = googleGrant(resourceType, resourceType[:at], resourceType[at+len("_iam_"):])
		}
		found, _ = grantsByType.LoadOrStore(resourceType, append(slices.Clip(grants), usesOf(resourceType)...))
	}
	return found.([]Grant)
}

// GrantsOthers reports whether a type decides the access of anything but itself.
func GrantsOthers(resourceType string) bool {
	return slices.ContainsFunc(Grants(resourceType), func(g Grant) bool { return !g.IsUse() })
}

// googleGrant covers the three types that Google's provider has for each kind of object, which differ only in how they name that.
func googleGrant(resourceType, of, form string) []Grant {
	grant := Grant{Kind: Guards, Of: of, Apart: of, Role: Names{"role"}, Conditions: Names{"condition.expression"}}
	switch form {
	case "member":
		grant.Who = Names{"member"}
	case "binding":
		grant.Who = Names{"members"}
	case "policy":
		grant.Bindings, grant.Role, grant.Conditions = "policy_data", nil, nil
	default:
		return nil
	}
	schema := catalog.Builtin().Schema(model.Managed, resourceType)
	if schema == nil { // Only the beta provider has it, so the object stands for its holder.
		grant.StandsIn = true
		return []Grant{grant}
	}
	holder, best := "", 0
	for _, name := range slices.Sorted(maps.Keys(schema.Fields)) {
		field := schema.Fields[name]
		if field.Block != nil || !field.Required && !field.Optional || slices.Contains([]string{"id", "role", "member", "members", "policy_data", "deletion_policy"}, name) {
			continue
		}
		rank := 1
		if field.Required {
			rank += 2
		}
		if name == "name" || strings.HasSuffix(of, strings.TrimSuffix(strings.TrimSuffix(name, "_id"), "_name")) {
			rank++
		}
		if grant.Place = append(grant.Place, name); rank > best {
			holder, best = name, rank
		}
	}
	grant.Holder, grant.Place = strings.Fields(holder), slices.DeleteFunc(grant.Place, func(name string) bool { return name == holder })
	return []Grant{grant}
}

// MayDeny reports whether a policy that is known only by its name could hold a Deny. Only AWS's can, and those of its own that do say so.
func MayDeny(attachedBy, policy string) bool {
	return strings.HasPrefix(attachedBy, "aws_") && (!strings.Contains(policy, ":iam::aws:policy/") || strings.Contains(policy, "Deny") || strings.Contains(policy, "Quarantine"))
}

var versionSuffix = regexp.MustCompile(`_v\d$`)

// Noun is what people call an object of a type: "table", "security group".
func Noun(resourceType string) string {
	words := strings.Split(versionSuffix.ReplaceAllString(resourceType, ""), "_")
	if n := len(words); n > 2 && slices.Contains([]string{"group", "account", "vault", "set", "acl", "server", "system", "profile", "template", "definition", "configuration", "machine", "pool"}, words[n-1]) && words[n-2] != "iam" {
		return words[n-2] + " " + words[n-1]
	}
	return words[len(words)-1]
}

// DecidesAccess reports whether a top-level argument has a say in who may do what.
func DecidesAccess(resourceType, argument string) bool {
	return slices.ContainsFunc(Grants(resourceType), func(g Grant) bool {
		names := Names{g.Each}
		if g.Kind == Binds {
			names = append(names, g.Role...)
		} else if g.Each == "" {
			names = g.terms()
		}
		return slices.ContainsFunc(names, func(name string) bool { return name == argument || strings.HasPrefix(name, argument+".") })
	})
}
