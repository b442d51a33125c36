package gaps

import (
	"fmt"

	"github.com/hashicorp/go-version"

	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/model"
)

// engineVersions finds a change that picks a version of the engine which may not plan as the last one did. Within 1.x, both engines promise
// that a later release does.
func (f *finder) engineVersions() (found []model.Gap) {
	now := f.Snapshot.Config
	if f.Imagined == nil || f.Imagined.Config.Files == nil || now.Files == nil {
		return nil
	}
	pins := now.Pins()
	if len(pins) == 0 {
		return nil
	}
	earlier := f.Imagined.Config.Pins()
	for _, engine := range []model.Engine{model.Terraform, model.Tofu} {
		pin, was := pins[engine], earlier[engine]
		gap := model.Gap{Kind: model.GapEngine, Subject: display.Safe(pin.File), Hides: model.AnyVerb}
		if constraint := refusal(now, pin); engine == now.Engine && constraint != "" && refusal(f.Imagined.Config, was) == "" {
			gap.Detail, gap.Next = fmt.Sprintf("it picks %s, and required_version is %q, so the plan would fail", display.Safe(pin.Version), constraint), "Make the two agree."
		} else if pin.Version != "" && was.Version != "" && !isCompatible(was.Version, pin.Version) {
			gap.Detail = fmt.Sprintf("it goes from %s to %s, which need not plan the same", display.Safe(was.Version), display.Safe(pin.Version))
			gap.Next = "A real plan settles it: `planwalk plan`."
		} else {
			continue
		}
		found = append(found, gap)
	}
	return found
}

// refusal is a required_version that rules a pinned version out, or "".
func refusal(c *config.Config, pin config.Pin) string {
	pinned, err := version.NewVersion(pin.Version)
	if err != nil {
		return ""
	}
	for _, module := range c.Modules() {
		for _, text := range module.RequiredVersions {
			if constraint, err := version.NewConstraint(text); err == nil && !constraint.Check(pinned.Core()) {
				return text
			}
		}
	}
	return ""
}

// isCompatible holds for another patch of one release, and from 1.0 on for a later release of the same major version.
func isCompatible(from, to string) bool {
	old, oldErr := version.NewVersion(from)
	next, nextErr := version.NewVersion(to)
	if oldErr != nil || nextErr != nil {
		return from == to
	}
	was, now := old.Segments(), next.Segments()
	return was[0] == now[0] && (was[1] == now[1] || was[0] > 0 && was[1] < now[1])
}
