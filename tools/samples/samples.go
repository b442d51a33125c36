// Package samples makes up values that a provider may accept.
package samples

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// spell gives three strings of one format.
func spell(format string) []string {
	return []string{fmt.Sprintf(format, 1), fmt.Sprintf(format, 2), fmt.Sprintf(format, 3)}
}

var (
	words      = spell("probe%d")
	arns       = spell("arn:aws:iam::123456789012:role/probe%d")
	documents  = spell(`{"Statement":[{"Action":"s3:Probe%d","Effect":"Allow","Resource":"*"}],"Version":"2012-10-17"}`)
	timestamps = spell("209%d-01-01T00:00:00Z")
	durations  = spell("%d0m")
	networks   = spell("10.%d.0.0/16")
	encoded    = spell("cHJvYmU%d")
	versions   = spell("%d.0")

	// Formats are tried in turn on a string that the provider rejects.
	Formats = [][]string{
		arns, documents, spell("00000000-0000-0000-0000-00000000000%d"), spell("%d"), timestamps, networks,
		spell("10.0.0.%d"), spell("https://example.com/%d"), durations, spell("12345678901%d"), spell("070%d"),
		encoded, spell("2001:db8:%d::/56"),
	}
)

// Guess picks a format from an attribute's dotted path. Many formats matter to a plan but are never validated.
func Guess(path string) []string {
	has := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix("_"+strings.ReplaceAll(path, ".", "_"), "_"+s) })
	}
	switch {
	case strings.HasPrefix(path, "timeouts."):
		return durations
	case path == "region":
		return []string{"us-east-1", "us-west-2", "eu-west-1"}
	case has("arn", "arns"):
		return arns
	case has("policy", "json", "policy_data", "policy_document"):
		return documents
	case has("at", "time", "date", "rfc3339", "timestamp"):
		return timestamps
	case has("cidr", "cidr_block", "cidr_blocks", "cidr_range"):
		return networks
	case has("pem"):
		return spell("-----BEGIN PROBE-----\ncHJvYmU%d\n-----END PROBE-----\n")
	case has("base64"):
		return encoded
	case has("version"):
		return versions
	}
	return words
}

// Collection is a list, a set or a map of the elements.
func Collection(ty cty.Type, elements []cty.Value) cty.Value {
	switch empty := len(elements) == 0; {
	case ty.IsListType() && empty:
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsListType():
		return cty.ListVal(elements)
	case ty.IsSetType() && empty:
		return cty.SetValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetVal(elements)
	case empty:
		return cty.MapValEmpty(ty.ElementType())
	}
	entries := map[string]cty.Value{}
	for i, element := range elements {
		entries[fmt.Sprint("key", i)] = element
	}
	return cty.MapVal(entries)
}

var (
	allowedValues = regexp.MustCompile(`(?:be one of:?|Valid Values:) \[([^\]]+)\]`)
	allowedValue  = regexp.MustCompile(`"[^"]*"|[^\s,"]+`)
	exampleID     = regexp.MustCompile(`> (/subscriptions/\S+)`)
)

// Suggested takes the allowed values, or an example of an Azure ID, from a provider's objection to a string.
// complete says that no other value is allowed.
func Suggested(objection string) (values []string, complete bool) {
	if match := exampleID.FindStringSubmatch(objection); match != nil {
		return spell(match[1] + "%d"), false
	}
	if match := allowedValues.FindStringSubmatch(objection); match != nil {
		for _, value := range allowedValue.FindAllString(match[1], -1) {
			if value = strings.Trim(value, `"`); value != "" {
				values = append(values, value)
			}
		}
	}
	slices.Sort(values) // Some providers list them in map order.
	return values, values != nil
}
