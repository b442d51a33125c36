package abridged

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"planwalk/model"
)

// masks are what GitHub, Jenkins, GitLab and Buildkite write over a secret.
var masks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\*{3,}|\[MASKED\]|\[REDACTED\]`) })

// IsMasked reports whether a CI system may have written over a part of the text.
func IsMasked(text string) bool {
	return strings.Contains(text, "***") || strings.Contains(text, "[MASKED]") || strings.Contains(text, "[REDACTED]")
}

// fitsMasked reports whether the whole text has, in order, all the parts that are not masked.
func fitsMasked(shown, whole string) bool {
	parts := masks().Split(shown, -1)
	rest, ok := strings.CutPrefix(whole, parts[0])
	for i := 1; ok && i < len(parts)-1; i++ {
		_, rest, ok = strings.Cut(rest, parts[i])
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}

// IsDamaged reports whether a plan's text has masked, unreadable or missing lines for an instance.
func IsDamaged(plan *model.Plan, address model.Instance) bool {
	return Is(plan) && slices.ContainsFunc(plan.Gaps, func(gap model.Gap) bool {
		return gap.Kind == model.GapPartial && gap.Hides == 0 && slices.ContainsFunc(gap.Reach, func(t model.Target) bool { return t.Covers(address) })
	})
}
