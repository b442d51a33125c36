package provider

import (
	_ "embed"
	"slices"
	"strings"
)

// olderText is written by tools/specimens, from AWS 5. A line with a type's name is followed by an indented line for each dotted path.
//
//go:embed older.txt
var olderText string

// OlderDisagrees reports whether an earlier major version of a type's provider was seen to plan an edit at, within or around a path otherwise.
func OlderDisagrees(typeName, path string) bool {
	return slices.ContainsFunc(linesUnder(olderText, typeName), func(line string) bool {
		seen := strings.TrimSpace(line) + "."
		return strings.HasPrefix(seen, path+".") || strings.HasPrefix(path+".", seen)
	})
}
