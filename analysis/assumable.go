package analysis

import (
	"regexp"
	"strings"

	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/model"
	"planwalk/provider"
)

// Assumable is the start of an assumption for the first thing behind a gap that one could supply, or "".
// It ends in a likely value where there is one to offer: data.aws_availability_zones.all.names=["eu-west-1a", …].
func (a *Analysis) Assumable(gap model.Gap) (text string) {
	if target, err := model.ParseTarget(gap.Subject); err == nil && a.Plan.Source == model.FromPrediction && (gap.Kind == model.GapData || gap.Kind == model.GapModule) {
		a.Evaluate(func(s *eval.Snapshot) {
			name := append(s.Wanted(target), "")[0]
			text = gap.Subject + "." + name + "=" + a.likelyValue(s, target, name)
		})
	}
	return text
}

var regionName = regexp.MustCompile(`^[a-z0-9-]+$`)

func (a *Analysis) likelyValue(s *eval.Snapshot, data model.Target, attribute string) string {
	const mark = "{region}"
	likely := provider.Facts(data.Type).Likely[attribute]
	if !strings.Contains(likely, mark) {
		return likely
	}
	block, instances := a.Config.Resource(data.Resource), s.ModuleInstances(data.Module.Static())
	if block == nil || len(instances) == 0 {
		return ""
	}
	m := s.ModuleAt(instances[0])
	written := block.Body.Attribute(provider.Region)
	if written == nil {
		owner, settings := predict.ProviderBlock(m, block.Provider)
		if settings == nil || settings.Body.Attribute(provider.Region) == nil {
			return ""
		}
		m, written = owner, settings.Body.Attribute(provider.Region)
	}
	value := a.Secrets.Mask(m.Scope.Value(written.Value))
	if region, _ := model.TextOf(value); !value.IsMarked() && regionName.MatchString(region) {
		return strings.ReplaceAll(likely, mark, region)
	}
	return ""
}
