package funcs

import (
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

func stringFunctions() catalog {
	test := func(holds func(string, string) bool, name string) function.Function {
		return fromStrings(cty.Bool, func(args []string) (cty.Value, error) {
			return cty.BoolVal(holds(args[0], args[1])), nil
		}, "str", name)
	}
	return catalog{
		"basename":    {plain: stringToString("path", infallible(filepath.Base))},
		"dirname":     {plain: stringToString("path", infallible(filepath.Dir))},
		"endswith":    {plain: test(strings.HasSuffix, "suffix")},
		"pathexpand":  {plain: stringToString("path", expandHome)},
		"replace":     {plain: fromStrings(cty.String, replace, "str", "substr", "replace")},
		"startswith":  {plain: test(strings.HasPrefix, "prefix"), fast: startsWithKnownPrefix},
		"strcontains": {plain: test(strings.Contains, "substr")},
		"timecmp":     {plain: fromStrings(cty.Number, timeCompare, "timestamp_a", "timestamp_b")},
	}
}

// startsWithKnownPrefix decides for an unknown string whose start is known, such as "arn:${id}".
func startsWithKnownPrefix(args []cty.Value) (cty.Value, bool) {
	text, textMarks := args[0].Unmark()
	prefix, prefixMarks := args[1].Unmark()
	if text.IsKnown() || !present(prefix) {
		return cty.NilVal, false
	}
	known, wanted := text.Range().StringPrefix(), prefix.AsString()
	return cty.BoolVal(strings.HasPrefix(known, wanted)).WithMarks(textMarks, prefixMarks), len(known) >= len(wanted)
}

func replace(args []string) (cty.Value, error) {
	text, old, replacement := args[0], args[1], args[2]
	if len(old) > 1 && old[0] == '/' && old[len(old)-1] == '/' {
		return replacePattern(text, old[1:len(old)-1], replacement)
	}
	growth := float64(strings.Count(text, old)) * float64(len(replacement)-len(old))
	if err := checkBytes(float64(len(text)) + growth); err != nil {
		return cty.NilVal, err
	}
	return cty.StringVal(strings.ReplaceAll(text, old, replacement)), nil
}

func replacePattern(text, pattern, replacement string) (cty.Value, error) {
	if err := checkSearch(pattern, text); err != nil {
		return cty.NilVal, err
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return cty.NilVal, badArgument(1, err)
	}
	size, references := float64(len(text)), float64(strings.Count(replacement, "$"))
	compiled.ReplaceAllStringFunc(text, func(match string) string {
		size += float64(len(replacement)) + (references-1)*float64(len(match))
		return ""
	})
	if err := checkBytes(size); err != nil {
		return cty.NilVal, err
	}
	return cty.StringVal(compiled.ReplaceAllString(text, replacement)), nil
}

func timeCompare(args []string) (cty.Value, error) {
	var times [2]time.Time
	for i, text := range args {
		var err error
		if times[i], err = time.Parse(time.RFC3339, text); err != nil {
			return cty.NilVal, function.NewArgErrorf(i, "%q is not an RFC 3339 timestamp", text)
		}
	}
	return cty.NumberIntVal(int64(times[0].Compare(times[1]))), nil
}
