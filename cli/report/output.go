// Package report writes each answer as text, JSON and Markdown. It reads no flags and loads nothing.
// Files are named for their command, and then for their format: why_text.go, why_json.go. All write through an Output,
// which takes only display.Text: a string of an answer goes through the masker of its stack first.
package report

import (
	"planwalk/cli/stream"
	"planwalk/model"
)

type version string

// formatVersion is in every JSON document.
const formatVersion version = "1.0"

// Output is a command's standard output, in a format.
type Output struct {
	*stream.Out
	Format Format
	// Gaps are what the answer lacks. A command that knows of more, or needs fewer, sets its own.
	Gaps []model.Gap
	// HasGaps says that the answer tells of its gaps in a part of its own.
	HasGaps bool
	// BriefGaps says that the gaps which hide nothing take one line in all.
	BriefGaps bool
	// Raw says that nothing may be added to what the command has written.
	Raw bool
}

// New writes to a stream.
func New(to *stream.Out, format Format) *Output { return &Output{Out: to, Format: format} }

// Format is a value of --format.
type Format string

const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	DOT      Format = "dot"
	Mermaid  Format = "mermaid"
)

// each is never nil, so that no list in JSON is null.
func each[T, U any](list []T, convert func(T) U) []U {
	converted := make([]U, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// orEmpty keeps a JSON list from being null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
