package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// This file resolves a version constraint as `terraform init` does, and says why a version is in or out.

// VersionVerdict is what a constraint makes of one version.
type VersionVerdict struct {
	Version string
	Allowed bool
	// Chosen marks the newest that is allowed, which init takes where no lock file says otherwise.
	Chosen bool
	Why    string
}

var majorOnly = regexp.MustCompile(`~>\s*(\d+)\s*(,|$)`)

// ProviderConstraint spells a provider's constraint as Resolve reads it. For a provider `~> 5` stops short of 6, as `~> 5.0` does.
// For a module, and for Terraform's own version, it has no upper bound.
func ProviderConstraint(constraint string) string {
	return majorOnly.ReplaceAllString(constraint, "~> $1.0$2")
}

// ResolveVersions judges each published version, in the order given. An empty constraint allows every release.
func ResolveVersions(constraint string, published []string) ([]VersionVerdict, error) {
	if strings.TrimSpace(constraint) == "" {
		constraint = ">= 0.0.0"
	}
	parts, err := version.NewConstraint(constraint)
	if err != nil {
		return nil, err
	}
	verdicts, newest, chosen := make([]VersionVerdict, len(published)), (*version.Version)(nil), -1
	for i, text := range published {
		candidate, err := version.NewVersion(text)
		if err != nil {
			return nil, err
		}
		verdicts[i] = VersionVerdict{Version: text}
		switch broken := slices.IndexFunc(parts, func(part *version.Constraint) bool { return !part.Check(candidate) }); {
		case broken < 0:
			verdicts[i].Allowed, verdicts[i].Why = true, "it is allowed, but a newer one is too"
			if newest == nil || candidate.GreaterThan(newest) {
				newest, chosen = candidate, i
			}
		case candidate.Prerelease() != "":
			verdicts[i].Why = "a pre-release is taken only when it is named exactly"
		default:
			verdicts[i].Why = versionRefusal(strings.TrimSpace(parts[broken].String()))
		}
	}
	if chosen >= 0 {
		verdicts[chosen].Chosen, verdicts[chosen].Why = true, "it is the newest that is allowed"
	}
	return verdicts, nil
}

func versionRefusal(part string) string {
	lowest, pessimistic := strings.CutPrefix(part, "~>")
	lowest = strings.TrimSpace(lowest)
	dots := strings.Count(lowest, ".")
	parsed, err := version.NewVersion(lowest)
	if !pessimistic || dots == 0 || err != nil {
		return "it fails `" + part + "`"
	}
	bound := fmt.Sprintf("%d.0", parsed.Segments()[0]+1)
	if dots > 1 {
		bound = fmt.Sprintf("%d.%d.0", parsed.Segments()[0], parsed.Segments()[1]+1)
	}
	return fmt.Sprintf("`%s` means at least %s and below %s", part, lowest, bound)
}
