package provider

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"strconv"
	"strings"
	"time"
)

// Spelling names a way in which two texts can differ and yet be the same to a provider.
type Spelling string

// The spellings that code refers to.
const (
	// Order is that of the elements of a list.
	Order Spelling = "order"
	// Blank is "" in place of an argument that is not written.
	Blank Spelling = "blank"
	// Layout is the white space and the order of the keys of a JSON document.
	Layout     Spelling = "json"
	Policy     Spelling = "policy"
	Containers Spelling = "containers"
	// IPProtocol is a protocol's number in place of its name.
	IPProtocol Spelling = "ip_protocol"
)

// Spellings are those that a provider may disregard in any text, the narrowest first.
var Spellings = []Spelling{
	Layout, Policy, Containers, "white_space", "trailing_dot", "case", "domain_name", "number", "duration", IPProtocol,
	"digest", "link", "version",
}

// normalForms rewrite text to one form of all those that are the same.
var normalForms = map[Spelling]func(string) string{
	Layout:              func(text string) string { return rewriteJSON(text, func(document any) any { return document }) },
	Policy:              func(text string) string { return rewriteJSON(text, normalPolicy) },
	Containers:          func(text string) string { return rewriteJSON(text, normalContainers(false)) },
	"awsvpc_containers": func(text string) string { return rewriteJSON(text, normalContainers(true)) },
	"white_space":       strings.TrimSpace,
	"trailing_dot":      func(text string) string { return strings.TrimSuffix(text, ".") },
	"case":              strings.ToUpper,
	"domain_name":       func(text string) string { return strings.ToLower(strings.Trim(text, " \n.")) },
	"folder_id":         func(text string) string { return strings.TrimPrefix(text, "folders/") },
	"number": func(text string) string {
		if number, err := strconv.ParseFloat(text, 64); err == nil && len(text) < 16 {
			return strconv.FormatFloat(number, 'f', -1, 64)
		}
		return text
	},
	"duration": func(text string) string {
		if duration, err := time.ParseDuration(text); err == nil {
			return duration.String()
		}
		return text
	},
	IPProtocol: func(text string) string {
		names := map[string]string{"all": "-1", "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}
		return cmp.Or(names[strings.ToLower(text)], strings.ToLower(text))
	},
}

// shortForms say whether one text is short for another. They have no normal form, since one short text fits many long ones.
var shortForms = map[Spelling]func(short, long string) bool{
	"digest": func(digest, text string) bool {
		sum := sha1.Sum([]byte(text))
		return digest == hex.EncodeToString(sum[:])
	},
	"link": func(name, link string) bool {
		return strings.HasSuffix(link, "/"+name) || strings.HasPrefix(link, "arn:") && strings.HasSuffix(link, ":"+name)
	},
	"version": func(short, long string) bool {
		return strings.HasPrefix(long, short+".") && strings.Trim(long, "0123456789.") == ""
	},
}

// Apply gives text in its normal form. The spelling must have one.
func (s Spelling) Apply(text string) string { return normalForms[s](text) }

// Equates reports whether two texts differ in this spelling at most.
func (s Spelling) Equates(a, b string) bool {
	if isShort := shortForms[s]; isShort != nil {
		return a == b || isShort(a, b) || isShort(b, a)
	}
	return s.Apply(a) == s.Apply(b)
}
