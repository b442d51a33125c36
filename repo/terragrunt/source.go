package terragrunt

import (
	"errors"
	"net/url"
	"path"
	"strings"

	"planwalk/loader/config"
)

// source says where a root module, a unit or a stack is copied from.
type source struct {
	// dir is absolute, for a source that is a folder. Any other has an address and a version, as a module block would spell them.
	dir, address, version string
	// within is the part of dir that follows "//", or ".". All above that is not copied.
	within string
	// remedy says how to bring one that is not at hand.
	remedy string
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

var errNotFetched = errors.New("Pass --fetch-modules") //nolint:staticcheck // It is shown as the next step.

func (s source) fetch(around config.Surroundings) (*config.Fetched, error) {
	if around.Fetch == nil {
		return nil, errNotFetched
	}
	return around.Fetch(s.address, s.version)
}
