package provider

import (
	_ "embed"
	"slices"
	"strings"
)

// combinationsText is written by tools/specimens. A line with a type's name is followed by an indented line for each rule.
//
//go:embed combinations.txt
var combinationsText string

// Combination is a provider's rule on which top-level arguments and blocks a resource has.
type Combination struct {
	Kind  CombinationKind
	Names []string
}

// CombinationKind says what a rule wants of its names.
type CombinationKind string

// OneOf wants at least one of its names, Conflict not both of its two, and Needs the second wherever there is the first.
const (
	OneOf    CombinationKind = "one_of"
	Conflict CombinationKind = "conflict"
	Needs    CombinationKind = "needs"
)

// CombinationsOf lists a resource type's rules.
func CombinationsOf(typeName string) (rules []Combination) {
	for _, line := range linesUnder(combinationsText, typeName) {
		words := strings.Fields(line)
		rules = append(rules, Combination{CombinationKind(words[0]), words[1:]})
	}
	return slices.DeleteFunc(slices.Clone(rules), func(rule Combination) bool { return slices.ContainsFunc(rules, rule.followsFrom) })
}

// followsFrom reports whether the rule holds wherever a narrower one does, as one of a, b and c does with one of a and b.
func (c Combination) followsFrom(other Combination) bool {
	return c.Kind == OneOf && other.Kind == OneOf && len(other.Names) < len(c.Names) &&
		!slices.ContainsFunc(other.Names, func(name string) bool { return !slices.Contains(c.Names, name) })
}

// linesUnder gives the indented lines that follow a heading, without their indentation.
func linesUnder(text, heading string) (lines []string) {
	_, rest, _ := strings.Cut(text, "\n"+heading+"\n")
	for line := range strings.Lines(rest) {
		if line[0] != ' ' {
			break
		}
		lines = append(lines, line[1:])
	}
	return lines
}
