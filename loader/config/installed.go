package config

import (
	"net/url"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// serves reports whether an installed copy is the module that a call names. After an edit of source or version it is
// not, until `init` runs again:
//
//	source = "git::https://example.com/m.git?ref=v2"   installed from ?ref=v1: stale
//	version = "~> 5.0"                                 installed at 5.8.1: it serves
func (m installedModule) serves(call *Call) bool {
	if call.computed || m.Source == "" {
		return true
	}
	constraints, err := version.NewConstraint(call.Version)
	installed, unversioned := version.NewVersion(m.Version)
	return (err != nil || unversioned != nil || constraints.Check(installed)) && sameSource(call.Source, m.Source)
}

// sameSource compares a source as it is written with the fuller form in which `init` records it.
func sameSource(written, recorded string) bool {
	place, query := sourceParts(written)
	recordedPlace, recordedQuery := sourceParts(recorded)
	if strings.HasPrefix(recorded, "s3::") || strings.HasPrefix(recorded, "gcs::") { // The bucket moves between host and path.
		slices.Sort(place)
		slices.Sort(recordedPlace)
	} else if !strings.Contains(written, ":") && strings.Contains(recorded, "/") && len(recordedPlace) > len(place) {
		recordedPlace = recordedPlace[len(recordedPlace)-len(place):] // The default registry's host is put in front.
	}
	return query == recordedQuery && slices.Equal(place, recordedPlace)
}

// sourceParts gives the words that say where a source is, without those that only say how to get there.
func sourceParts(source string) (place []string, query string) {
	source, query, _ = strings.Cut(source, "?")
	if values, err := url.ParseQuery(query); err == nil {
		query = values.Encode()
	}
	place = strings.FieldsFunc(strings.ToLower(source), func(r rune) bool { return strings.ContainsRune(`/\:.@`, r) })
	return slices.DeleteFunc(place, func(word string) bool {
		return slices.Contains([]string{"git", "hg", "http", "https", "ssh", "file", "s3", "gcs"}, word)
	}), query
}
