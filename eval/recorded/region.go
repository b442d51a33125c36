package recorded

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// FromRegion gives the attributes of a data source that follow from the region of its provider. It is nil if none is known to.
func FromRegion(product provider.Product, given map[string]cty.Value, region cty.Value) map[string]cty.Value {
	if product == provider.OwnRegion && !conform.IsUnset(given["endpoint"]) {
		return nil
	}
	region = conform.FirstSet(given[provider.Region], given["name"], region, cty.DynamicVal)
	name, isText := model.TextOf(region)
	if !isText || term.Assured(region) != term.NotEmpty || name == "" {
		return nil
	}
	if product == provider.OwnRegion {
		return map[string]cty.Value{"id": region, "name": region, "region": region}
	}
	partition, isKnown := provider.PartitionOf(name)
	service, _ := model.TextOf(conform.FirstSet(given["service_name"], cty.False))
	switch suffix := partition.DNSSuffix; {
	case isKnown && product == provider.OwnPartition:
		labels := strings.Split(suffix, ".")
		slices.Reverse(labels)
		return textValues(map[string]string{"id": partition.Name, "partition": partition.Name, "dns_suffix": suffix, "reverse_dns_prefix": strings.Join(labels, ".")})
	case isKnown && product == provider.ServicePrincipal && partition.NamesAllServices && service != "" && !given["service_name"].IsMarked():
		return textValues(map[string]string{"id": service + "." + name + "." + suffix, "name": service + "." + suffix, "region": name, "suffix": suffix})
	}
	return nil
}

func textValues(texts map[string]string) map[string]cty.Value {
	values := map[string]cty.Value{}
	for name, text := range texts {
		values[name] = cty.StringVal(text)
	}
	return values
}

var arnPattern = regexp.MustCompile(`(?s)^arn:([^:]*):([^:]*):([^:]*):([^:]*):(.*)$`)

// arnParts takes it that a token in one of the fields before the resource holds no colon, since each field is then written out.
func arnParts(arn string) map[string]cty.Value {
	parts := arnPattern.FindStringSubmatch(arn)
	if parts == nil {
		return nil
	}
	return textValues(map[string]string{"id": arn, "partition": parts[1], "service": parts[2], "region": parts[3], "account": parts[4], "resource": parts[5]})
}
