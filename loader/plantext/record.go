package plantext

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"planwalk/loader/logline"
	"planwalk/model"
)

// record is a line of Terragrunt's JSON log. Its message is whatever the engine wrote at once: many lines, or part of one.
type record struct {
	Level   string `json:"level"`
	Message string `json:"msg"`
	Dir     string `json:"working-dir"`
	Program string `json:"tf-path"`
	// Older versions have these in place of Dir.
	OldDir string `json:"workingDir"`
	Prefix string `json:"prefix"`
}

// recordStart is where a record starts in a line, or -1.
func recordStart(line string) int {
	start := strings.IndexByte(line[:min(len(line), maxPrefixBytes)], '{')
	if start < 0 || logline.IsQuoted(line[:start]) {
		return -1
	}
	for _, first := range []string{`{"time":`, `{"level":`, `{"msg":`} {
		if strings.HasPrefix(line[start:], first) {
			return start
		}
	}
	return -1
}

// readRecord reads a record as the lines of Terragrunt's usual log, and reports false if the line is none.
func (s *Scanner) readRecord(line string) bool {
	start := recordStart(line)
	if start < 0 {
		return false
	}
	var r record
	if json.Unmarshal([]byte(line[start:]), &r, jsontext.AllowInvalidUTF8(true)) != nil || r.Level == "" {
		if strings.Contains(line, `"level":"stdout"`) { // Any part of a plan may be lost with it.
			s.roll.of(runKey{job: jobIn(line[:start])}).fail(s.number + 1)
		}
		return false
	}
	prefix := "00:00:00.000 " + strings.ToUpper(r.Level) + " "
	if job := jobIn(line[:start]); job != "" {
		prefix = job + "\t\t" + prefix
	}
	if dir, _, _ := strings.Cut(cmp.Or(r.Dir, r.OldDir, strings.Trim(r.Prefix, "[] ")), ".terragrunt-cache"); dir != "" && dir != "." && dir != "./" {
		prefix += "[" + strings.TrimSuffix(dir, "/") + "] "
	}
	if r.Program == "" {
		r.Message += "\n"
	} else {
		prefix += "tofu: "
	}
	if s.unended == nil {
		s.unended = map[string]*strings.Builder{}
	}
	if s.unended[prefix] == nil {
		s.unended[prefix] = &strings.Builder{}
	}
	text := s.unended[prefix]
	for part := range strings.Lines(r.Message) {
		if text.WriteString(part); strings.HasSuffix(part, "\n") {
			s.read(prefix + logline.Plain(text.String()))
			text.Reset()
		}
	}
	if text.Len() > model.MaxValueBytes {
		s.fail(model.ErrValueSize)
	}
	return true
}

func (s *Scanner) endRecords() {
	for _, prefix := range slices.Sorted(maps.Keys(s.unended)) {
		s.read(prefix + logline.Plain(s.unended[prefix].String()))
	}
}
