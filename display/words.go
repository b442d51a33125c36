package display

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"

	"planwalk/model"
)

// Duration spells a length of time as Terraform does: "0.4s", "12s", "2m5s", "1h3m".
func Duration(d time.Duration) string {
	if d = d.Round(100 * time.Millisecond); d < 10*time.Second {
		return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + "s"
	}
	if d = d.Round(time.Second); d < time.Hour {
		return strings.Replace(d.String(), "m0s", "m", 1)
	}
	return strings.Replace(strings.TrimSuffix(d.Round(time.Minute).String(), "0s"), "h0m", "h", 1)
}

// Count gives a number with its noun, whose plural must be regular: "1 cause", "1,200 dependencies".
func Count(n int, noun string) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n != 1 {
		noun = plural(noun)
	}
	return digits + " " + noun
}

func plural(noun string) string {
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) })
	}
	switch {
	case endsIn("s", "x", "ch", "sh"):
		return noun + "es"
	case endsIn("y") && !endsIn("ay", "ey", "oy", "uy"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}

// Location is where a range starts, as in "main.tf:16". A range with no file gives nothing.
func Location(at hcl.Range) string {
	name := Safe(filepath.ToSlash(at.Filename))
	if name == "" || at.Start.Line <= 0 {
		return name
	}
	return name + ":" + strconv.Itoa(at.Start.Line)
}

// Nearest picks the candidate that name is most likely a misspelling of, or nothing if none is close.
// A tie goes to the first in alphabetical order.
func Nearest(name string, candidates []string) string {
	best, bestDistance := "", min(max(2, len(name)/4), len(name)-1, 4)
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); max(gap, -gap) > bestDistance {
			continue
		}
		distance := levenshtein.Distance(strings.ToLower(name), strings.ToLower(candidate), nil)
		if distance < bestDistance || distance == bestDistance && (best == "" || candidate < best) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// Keys folds instance keys into one suffix: `[0..2]`, `[0,4..6]` or `["a","b",+3]`.
func Keys(keys []model.Key) string {
	const mostShown = 3
	keys = slices.Compact(slices.SortedFunc(slices.Values(keys), model.Key.Compare))
	if len(keys) > 0 && keys[0] == model.NoKey {
		keys = keys[1:]
	}
	var parts []string
	for len(keys) > 0 {
		length := runLength(keys)
		if len(parts) == mostShown-1 && length < len(keys) {
			parts = append(parts, fmt.Sprintf("+%d", len(keys)))
			break
		}
		part := bareKey(keys[0])
		if length > 1 {
			part += ".." + bareKey(keys[length-1])
		}
		parts, keys = append(parts, part), keys[length:]
	}
	if parts == nil {
		return ""
	}
	return "[" + strings.Join(parts, ",") + "]"
}

// runLength counts the consecutive indexes that keys start with. Any other key is a run of one.
func runLength(keys []model.Key) int {
	first, numbered := keys[0].Index()
	length := 1
	for numbered && length < len(keys) && keys[length] == model.IntKey(first+length) {
		length++
	}
	return length
}

func bareKey(key model.Key) string {
	text := key.String()
	return text[1 : len(text)-1]
}

// Instances spells sorted instances of one block as one address: "aws_instance.node[0..2]".
func Instances(instances []model.Instance) string {
	first := instances[0]
	if !OfOneResource(instances) {
		return fmt.Sprintf("%s(×%d)", first.Block(), len(instances))
	}
	keys := make([]model.Key, len(instances))
	for i, instance := range instances {
		keys[i] = instance.Key
	}
	return first.Resource.String() + Keys(keys)
}

// OfOneResource reports whether instances differ in their own keys alone.
func OfOneResource(instances []model.Instance) bool {
	return !slices.ContainsFunc(instances, func(one model.Instance) bool { return one.Resource != instances[0].Resource })
}
