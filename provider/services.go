package provider

import (
	"bytes"
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// The names for providers that build nothing in a cloud, and for types that belong to no service.
const (
	Helpers      = "Helpers"
	OtherService = "Other"
)

type services struct {
	// Clouds names providers. One that it lacks goes by its own name.
	Clouds   map[string]string `yaml:"clouds"`
	Services []struct {
		Name string `yaml:"name"`
		// Is has patterns for the types that the name counts, such as a bucket, and With for their parts, such as its policy.
		Is   []string `yaml:"is"`
		With []string `yaml:"with"`
		// Modules are the NAME/PROVIDER of what the Publishers offer for it.
		Modules []string `yaml:"modules"`
	} `yaml:"services"`
	Publishers []string `yaml:"publishers"`
	// Sizes are the arguments that say how large an object is.
	Sizes  []string            `yaml:"sizes"`
	Public map[string]Exposure `yaml:"public"`
}

// Exposure says when an object can be reached from the internet: always, if there is no Argument.
type Exposure struct {
	Argument string `yaml:"argument"`
	// Is lists the values that open it, with spaces between them. Unset says that to leave the argument out does too.
	Is    string `yaml:"is"`
	Unset bool   `yaml:"unset"`
	Says  string `yaml:"says"`
}

//go:embed services.yaml
var servicesText []byte

var knownServices = sync.OnceValue(func() (all services) {
	decoder := yaml.NewDecoder(bytes.NewReader(servicesText))
	decoder.KnownFields(true)
	intact("services.yaml", decoder.Decode(&all))
	return all
})

// Service is where a type belongs, in plain names.
type Service struct {
	Cloud, Name string
	// Rank is lowest for what a newcomer asks about first.
	Rank int
	// IsPart is for what only serves another object, such as a bucket's policy.
	IsPart bool
}

var serviceByType sync.Map

// ServiceOf names the cloud and the service of a resource type.
func ServiceOf(resourceType string) Service {
	if service, ok := serviceByType.Load(resourceType); ok {
		return service.(Service)
	}
	service := findService(resourceType)
	serviceByType.Store(resourceType, service)
	return service
}

func findService(resourceType string) Service {
	all := knownServices().Services
	prefix, _, _ := strings.Cut(resourceType, "_")
	matches := func(pattern string) bool {
		is, _ := path.Match(pattern, resourceType)
		return is
	}
	for _, isPart := range []bool{false, true} {
		for rank, service := range all {
			if !isPart && slices.ContainsFunc(service.Is, matches) || isPart && slices.ContainsFunc(service.With, matches) {
				return Service{CloudOf(prefix), service.Name, rank, isPart}
			}
		}
	}
	return Service{Cloud: CloudOf(prefix), Name: OtherService, Rank: len(all)}
}

// CloudOf is the plain name of a provider.
func CloudOf(name string) string {
	if cloud := knownServices().Clouds[name]; cloud != "" || name == "" {
		return cloud
	}
	letters := []rune(name)
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}

// ServiceOfModule knows what the best known published modules build, such as terraform-aws-modules/rds/aws.
func ServiceOfModule(source string) (Service, bool) {
	source, _, _ = strings.Cut(strings.TrimPrefix(strings.ToLower(source), "tfr:///"), "?")
	source, _, _ = strings.Cut(source, "//")
	if publisher, module, _ := strings.Cut(source, "/"); slices.Contains(knownServices().Publishers, publisher) {
		for rank, service := range knownServices().Services {
			if slices.Contains(service.Modules, module) {
				return Service{Cloud: CloudOf(path.Base(module)), Name: service.Name, Rank: rank}, true
			}
		}
	}
	return Service{}, false
}

// IsSize reports whether an argument, with dots between nested blocks, says how large an object is.
func IsSize(argument string) bool { return slices.Contains(knownServices().Sizes, argument) }

// ExposureOf says what, other than a rule or a policy, opens an object of a type to the internet.
func ExposureOf(resourceType string) (Exposure, bool) {
	exposure, known := knownServices().Public[resourceType]
	return exposure, known
}
