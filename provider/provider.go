// Package provider is all that planwalk knows of single providers and resource types, beyond the schemas in the catalog.
// It is the only code that names a resource type: every other package asks Facts. What can be data is: types.yaml holds
// plain facts, rules/ those that turn on values, and learned.txt what was learned from the recordings.
package provider

import (
	"bytes"
	"cmp"
	_ "embed"
	"sync"

	"planwalk/model"

	"go.yaml.in/yaml/v3"
)

// Builtin is the one resource type that is Terraform's own, so all its rules are known.
const Builtin = "terraform_data"

// Type is what is known of one type. The zero value says nothing. A name with a dot is an argument within nested blocks.
type Type struct {
	// Seconds is roughly how long a create, an update and a delete take.
	Seconds []int `yaml:"seconds"`
	// Sleeps says that an operation takes as long as its create_duration or destroy_duration.
	Sleeps bool `yaml:"sleeps"`
	// Computes says what the provider makes from local files and arguments alone.
	Computes Product `yaml:"computes"`
	// Reads lists the arguments that name a local file or folder, which the provider may read again in every plan.
	Reads []string `yaml:"reads"`
	// Runs is the argument that names a program, which the provider runs in every plan.
	Runs string `yaml:"runs"`
	// Defaults are filled in by the provider, though its schema does not say so.
	Defaults map[string]string `yaml:"defaults"`
	// ReadDefaults are those of the data source by this name.
	ReadDefaults map[string]string `yaml:"read_defaults"`
	// Likely offers values, as HCL, for what the data source by this name looks up. {region} stands for its provider's region.
	Likely map[string]string `yaml:"likely"`
	// Spelling says how the provider rewrites an argument before it compares it.
	Spelling map[string]Spelling `yaml:"spelling"`
	// Conditional lists fields whose effect may turn on real values that probing can miss: a version that goes down, a disk that
	// shrinks, a change of tier. Only a rule in rules/ can make a change of one certain.
	Conditional []string `yaml:"conditional"`
	// OneSwitch lists the names of a switch that is on unless one of them turns it off.
	OneSwitch []string `yaml:"one_switch"`
	// KeepsUnwritten lists the blocks that are left alone when they are in state and not written.
	KeepsUnwritten []string `yaml:"keeps_unwritten"`
	// TakesNulls is a map that forces replacement, except when it only gains null entries.
	TakesNulls string `yaml:"takes_nulls"`
	// ForcesUnlessEmpty is an argument that forces replacement, except between null and "".
	ForcesUnlessEmpty string `yaml:"forces_unless_empty"`
	// IDFrom is the argument that the id is taken from, even in an update.
	IDFrom string `yaml:"id_from"`
	// AllKnownGiven is the argument with which all of a new object is known while planning.
	AllKnownGiven string `yaml:"all_known_given"`
	// BecomesBuiltin is the attribute that turns into triggers_replace when the object moves to the built-in type.
	BecomesBuiltin string `yaml:"becomes_builtin"`
}

//go:embed types.yaml
var typesText []byte

var types = sync.OnceValue(func() (all map[string]*Type) {
	decoder := yaml.NewDecoder(bytes.NewReader(typesText))
	decoder.KnownFields(true)
	intact("types.yaml", decoder.Decode(&all))
	return all
})

var nothing = &Type{}

// Facts is what is known of a type. It is never nil, and must not be changed.
func Facts(typeName string) *Type { return cmp.Or(types()[typeName], nothing) }

// Product is something that a provider makes with no remote system.
type Product string

// The products.
const (
	Template        Product = "template"
	TemplateFolder  Product = "template_folder"
	CloudInit       Product = "cloudinit"
	LegacyCloudInit Product = "legacy_cloudinit"
	File            Product = "file"
	SecretFile      Product = "secret_file"
	Archive         Product = "archive"
	AWSPolicy       Product = "aws_policy"
	GooglePolicy    Product = "google_policy"
	ARNParts        Product = "arn_parts"
	// These follow from the provider block.
	OwnRegion        Product = "region"
	OwnPartition     Product = "partition"
	ServicePrincipal Product = "service_principal"
	OwnTags          Product = "default_tags"
)

// IsCloudInit reports whether the product is a cloud-init document, from either provider.
func (p Product) IsCloudInit() bool { return p == CloudInit || p == LegacyCloudInit }

// IsPure reports whether a block is a data source that is a function of its arguments and of files, which planwalk can compute.
func IsPure(name model.ResourceName) bool {
	switch Facts(name.Type).Computes {
	case Template, CloudInit, LegacyCloudInit, File, SecretFile, AWSPolicy, GooglePolicy, ARNParts:
		return name.Mode == model.Data
	}
	return false
}

// RendersText reports whether a block is a template itself.
func RendersText(name model.ResourceName) bool {
	product := Facts(name.Type).Computes
	if name.Mode == model.Managed {
		return product == TemplateFolder
	}
	return product == Template || product.IsCloudInit()
}
