package provider

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"planwalk/model"
	"planwalk/provider/catalog"
)

// objects is what the real objects behind resource types are like.
type objects struct {
	// HoldsData lists, for each provider whose types have been gone through, those that store something, without the provider's prefix.
	HoldsData map[string][]string `yaml:"holds_data"`
	// KeptWhen maps an argument to the value with which a delete only forgets the object.
	KeptWhen map[string]string `yaml:"kept_when"`
	// UniqueBy lists an object's name, and then the arguments that say among which objects no other may have it.
	UniqueBy map[string][]string `yaml:"unique_by"`
	// Numbered are the types whose objects are told apart by an id that the cloud gives them.
	Numbered []string `yaml:"numbered"`
	// HeldAlone are the arguments with which a numbered object takes something that only one can have.
	HeldAlone     []string       `yaml:"held_alone"`
	LongestPrefix map[string]int `yaml:"longest_prefix"`
	// Stops lists the arguments that are updated in place by stopping or restarting the machine.
	Stops map[string][]string `yaml:"stops"`
}

//go:embed objects.yaml
var objectsText []byte

var knownObjects = sync.OnceValue(func() (all objects) {
	if err := yaml.Unmarshal(objectsText, &all); err != nil {
		panic("objects.yaml is damaged: " + err.Error())
	}
	return all
})

var namedLikeAStore = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`_(db_instance|db_system|db|database|database_(instance|cluster)|table|bucket|volume|disk|file_system|dataset|queue|repository|kms_key|vault|secret)$`)
})

// HoldsData reports whether destroying an object of the type loses what is stored in it. For a type that is neither listed
// nor named like a store, known is false.
func HoldsData(resourceType string) (holds, known bool) {
	name, rest, _ := strings.Cut(resourceType, "_")
	stores, goneThrough := knownObjects().HoldsData[name]
	switch {
	case slices.Contains(stores, rest):
		return true, true
	case !model.IsCloud(resourceType) || goneThrough && catalog.Builtin().Schema(model.Managed, resourceType) != nil:
		return false, true
	}
	holds = namedLikeAStore().MatchString(resourceType) && !strings.HasSuffix(resourceType, "route_table")
	return holds, holds
}

// KeptWhen maps an argument to the value with which a delete leaves the real object in place.
func KeptWhen() map[string]string { return knownObjects().KeptWhen }

// Naming is how the objects of a type are told apart. The zero value says that this is not known.
type Naming struct {
	// Name is the argument that no two objects may share, if they also agree in every argument of Within.
	Name   string
	Within []string
	// Numbered says that an object with none of HeldAlone, and no Name, is like no other.
	Numbered  bool
	HeldAlone []string
	// LongestPrefix limits the argument that has the provider make up the rest of a name.
	LongestPrefix int
}

// NamingOf says how the objects of a type are told apart.
func NamingOf(resourceType string) Naming {
	const usualLongestPrefix = 24
	all := knownObjects()
	naming := Naming{Numbered: slices.Contains(all.Numbered, resourceType), HeldAlone: all.HeldAlone, LongestPrefix: cmp.Or(all.LongestPrefix[resourceType], usualLongestPrefix)}
	if arguments := all.UniqueBy[resourceType]; arguments != nil {
		naming.Name, naming.Within = arguments[0], slices.Concat(arguments[1:], []string{"region", "project"})
	}
	return naming
}

// IsIdentity reports whether an argument says which object this is, or where, so that an object with another value is another object.
func IsIdentity(resourceType, argument string) bool {
	naming := NamingOf(resourceType)
	name := strings.TrimSuffix(argument, "_prefix")
	return name == naming.Name || slices.Contains(slices.Concat(naming.Within, NamingArguments, Locations, []string{"location", "availability_zone", "family"}), name)
}

// Stops lists the arguments whose update stops or restarts the machine. A dot leads into a nested block.
func Stops(resourceType string) []string { return knownObjects().Stops[resourceType] }
