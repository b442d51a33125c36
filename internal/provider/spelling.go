package provider

import (
	"cmp"
	"encoding/json"
	"strings"
)

// Spelling names a way in which a provider rewrites text.
type Spelling string

var spellings = map[Spelling]func(string) string{
	"upper":        strings.ToUpper,
	"last_segment": func(text string) string { return text[strings.LastIndex(text, "/")+1:] },
	"compact_json": compactJSON,
	"ip_protocol": func(text string) string {
		names := map[string]string{"all": "-1", "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}
		return cmp.Or(names[strings.ToLower(text)], strings.ToLower(text))
	},
}

// Apply gives text as the provider stores it.
func (s Spelling) Apply(text string) string { return spellings[s](text) }

// compactJSON sorts the keys of a document and drops its white space.
func compactJSON(text string) string {
	var document any
	if json.Unmarshal([]byte(text), &document) != nil {
		return text
	}
	compact, _ := json.Marshal(document)
	return string(compact)
}
