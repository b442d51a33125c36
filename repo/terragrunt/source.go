package terragrunt

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// source says where a root module, a unit or a stack is copied from.
type source struct {
	// dir is absolute, for a source that is a folder. Any other has an address and a version, as a module block would spell them.
	dir, address, version string
	// within is the part of dir that follows "//", or ".". All above that is not copied.
	within string
	// remedy says how to bring one that is not at hand.
	remedy string
	// isUnknown says that the address is only the expression as it is written.
	isUnknown bool
}

func (r *reader) parseSource(from, written string) source {
	place, query, _ := strings.Cut(written, "?")
	if registry, ok := strings.CutPrefix(place, "tfr://"); ok {
		values, _ := url.ParseQuery(query)
		return source{address: strings.TrimPrefix(registry, "/"), version: values.Get("version")}
	}
	place = strings.TrimPrefix(strings.TrimPrefix(place, "file::"), "file://")
	first, _, _ := strings.Cut(strings.ReplaceAll(place, `\`, "/"), "/")
	_, within, _ := strings.Cut(place, "//")
	folder := source{dir: r.from(from, place), within: path.Join(".", within)}
	isDrive := len(first) == 2 && first[1] == ':'
	if first == "." || first == ".." || isDrive || !strings.ContainsAny(first, ".:@") {
		return folder
	}
	if _, err := r.tree.Stat(path.Join(from, first)); err == nil && !strings.Contains(first, ":") {
		return folder
	}
	return source{address: written}
}

// Folder is an absolute one that a source may name. With OrBelow, only the start of the source is known, and it may be any module there.
// If not even that is known, Dir is "".
type Folder struct {
	Dir     string
	OrBelow bool
}

// possibleFolders is for a source that is not known. This one may be ../eks, and no other folder:
//
//	source = get_env("LOCAL") == "1" ? "../eks" : "git::https://example.com/eks.git?ref=${get_env("TAG")}"
func (r *reader) possibleFolders(written config.Expression) (folders []Folder) {
	if choice, ok := config.Unwrap(written).(*hclsyntax.ConditionalExpr); ok {
		return slices.Concat(r.possibleFolders(choice.TrueResult), r.possibleFolders(choice.FalseResult))
	}
	start, isWhole := r.knownStart(written)
	switch from := r.parseSource(r.dir, start); {
	case start == "":
		return []Folder{{OrBelow: true}}
	case from.dir == "":
		return nil
	case isWhole || strings.HasSuffix(start, "/"):
		return []Folder{{from.dir, !isWhole}}
	default:
		return []Folder{{path.Dir(from.dir), true}}
	}
}

// knownStart gives as much of a text as comes before anything that is not known.
func (r *reader) knownStart(expression config.Expression) (start string, isWhole bool) {
	value, _ := r.scope.Value(expression).Unmark()
	if text, known := model.TextOf(eval.Converted(value, cty.String)); known || value.Type() != cty.String || value.IsNull() {
		return text, known
	}
	return value.Range().StringPrefix(), false
}

var errNotFetched = errors.New("Pass --fetch-modules") //nolint:staticcheck // It is shown as the next step.

func (s source) fetch(around config.Surroundings) (*config.Fetched, error) {
	if around.Fetch == nil {
		return nil, errNotFetched
	}
	return around.Fetch(s.address, s.version)
}
