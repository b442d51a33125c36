package provider

import (
	"bytes"
	_ "embed"
	"regexp"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Misplaced is a value that the cloud accepts, and gives back in another form or under another argument.
type Misplaced struct {
	Types []string `yaml:"types"`
	// Argument lies in the blocks called Within, for the types that have those.
	Argument string `yaml:"argument"`
	Within   string `yaml:"within"`
	// Written matches the value that is given. Stored, if it is set, matches what comes back.
	Written *regexp.Regexp `yaml:"written"`
	Stored  *regexp.Regexp `yaml:"stored"`
	Because string         `yaml:"because"`
	Fix     string         `yaml:"fix"`
}

// Contested is a setting that both an object's own arguments and a rival resource manage, so that each undoes the other.
type Contested struct {
	Types     []string `yaml:"types"`
	Arguments []string `yaml:"arguments"`
	Rivals    []string `yaml:"rivals"`
	// Link maps attributes of the object to those with which a rival names it. Spaces part alternatives.
	Link  map[string]string `yaml:"link"`
	Match Match             `yaml:"match"`
	Fix   string            `yaml:"fix"`
}

// Match says how a rival's work is told from a change by hand.
type Match string

const (
	// MatchElements is for rivals that each add to a collection.
	MatchElements Match = ""
	// MatchWhole is for a rival that overwrites the argument with its own of the same name.
	MatchWhole Match = "whole"
	// MatchNone is for a rival whose values do not show what it does to the object.
	MatchNone Match = "none"
)

// PerpetualDiffs are the known ways for a diff to come back on every plan.
type PerpetualDiffs struct {
	Misplaced []*Misplaced `yaml:"misplaced"`
	Contested []*Contested `yaml:"contested"`
}

//go:embed perpetual.yaml
var perpetualText []byte

// Perpetual must not be changed.
var Perpetual = sync.OnceValue(func() (all PerpetualDiffs) {
	decoder := yaml.NewDecoder(bytes.NewReader(perpetualText))
	decoder.KnownFields(true)
	intact("perpetual.yaml", decoder.Decode(&all))
	return all
})
