package provider

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"

	"planwalk/model"
	"planwalk/model/term"
)

// importing is how objects are imported, where that is not by their id.
type importing struct {
	// Forms are ids with ${attribute} in them.
	Forms map[string]string `yaml:"forms"`
	// Never lists the types that have no import, or one whose id has too many shapes.
	Never []string `yaml:"never"`
	// Exists holds the words by which a provider says that an object is there already, in lower case.
	Exists []string `yaml:"exists"`
}

//go:embed imports.yaml
var importingText []byte

var knownImporting = sync.OnceValue(func() (all importing) {
	if err := yaml.Unmarshal(importingText, &all); err != nil {
		panic("imports.yaml is damaged: " + err.Error())
	}
	return all
})

var errNoImportID = errors.New("its id is not on record, and does not follow from its arguments")

// ImportID is the id that an import block takes for an object. It comes from the object's id or, where that is not known,
// from the arguments that the type makes its id of. A marked value is not used.
func ImportID(resourceType string, object cty.Value) (string, error) {
	// An import fills an object from the cloud. With none behind it, its arguments are lost and it is replaced.
	keepsArguments := model.IsCloud(resourceType) || resourceType == Builtin && model.Attribute("triggers_replace").In(object).IsNull()
	if !keepsArguments || slices.Contains(knownImporting().Never, resourceType) {
		return "", fmt.Errorf("planwalk knows no import that keeps a %s", resourceType)
	}
	forms := []string{"${id}", "${" + ObservationsOf(resourceType)["id"].Echoes + "}"}
	if form := knownImporting().Forms[resourceType]; form != "" {
		forms = strings.Split(form, " or ")
	}
	for _, form := range forms {
		isWhole := form != "${}"
		id := os.Expand(form, func(name string) string {
			value := model.Attribute(name).In(object)
			text, _ := model.TextOf(value)
			isWhole = isWhole && text != "" && !value.IsMarked() && !term.In(value)
			return text
		})
		if isWhole {
			return id, nil
		}
	}
	return "", errNoImportID
}

// SaysItExists reports whether a provider's error is about an object that is there already.
func SaysItExists(message string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc(knownImporting().Exists, func(words string) bool { return strings.Contains(message, words) })
}
