package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/payload"
)

// urlEnds are the characters that end a URL within code or a message.
const urlEnds = " \t\r\n\"`<>\\"

var (
	// credentialParameter matches a query's parameter, and gives its value. A key or a code counts only if it looks random.
	credentialParameter = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[?&;](?:[\w.-]*(?:token|secret|password|passwd|pwd|signature|credential|sshkey|(?:api|access|account)[_-]?key)|sig|auth)=([^&;#',]+)` +
			`|[?&](?:key|code)=([\w%=-]{20,})`)
	})
	// standIn matches what only says where a credential goes: ${var.token}, $TOKEN, %s, {{ token }}, ***.
	standIn = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\$+\{[^}]*\}?|\$+\(.*|\$+[A-Z_]+|%(\[\d\])?[sv]|\{.*|\*+|\(sensitive.*)$`)
	})
	portAndPath = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\[|[^:]*[/?#;,']|[^:]*:(\d*|\$\{.*\}|%[sdv])[/?#;,])`)
	})
)

// credentials finds the passwords and tokens in a text's URLs, which need not be known to be secrets.
func credentials(text string) (spans []span) {
	for at := 0; ; {
		scheme := strings.Index(text[at:], "://")
		if scheme < 0 {
			return spans
		}
		start := at + scheme + len("://")
		url := text[start:]
		if next := strings.Index(url, "://"); next >= 0 {
			url = url[:next]
		}
		if end := strings.IndexAny(url, urlEnds); end >= 0 {
			url = url[:end]
		}
		before := strings.ToLower(text[max(0, at+scheme-len("https")) : at+scheme])
		for _, found := range append(userInfo(url, strings.Contains(before, "http")), parameters(url)...) {
			if found.start < found.end && !standIn().MatchString(url[found.start:found.end]) {
				spans = append(spans, span{start + found.start, start + found.end})
			}
		}
		at = start
	}
}

// userInfo finds the credential at the start of what follows a scheme. On the web, a token may stand in the user's place.
//
//	ci:PASSWORD@host    TOKEN@host    TOKEN:x-oauth-basic@host    but not git@host, or host:8080/module@v1
func userInfo(url string, isWeb bool) []span {
	const longestName = 20
	end := strings.IndexByte(url, '@')
	if end < 0 || strings.HasPrefix(url[end:], "@sha256:") || portAndPath().MatchString(url[:end]) {
		return nil
	}
	host := url[end:]
	if path := strings.IndexAny(host, "/?#"); path >= 0 {
		host = host[:path]
	}
	end += strings.LastIndexByte(host, '@') // A password may hold an @ of its own.
	user, password, hasPassword := strings.Cut(url[:end], ":")
	var spans []span
	if isWeb && user != "git" && (password == "" || password == "x-oauth-basic" || len(user) > longestName) {
		spans = append(spans, span{0, len(user)})
	}
	if hasPassword {
		spans = append(spans, span{len(user) + 1, end})
	}
	return spans
}

func parameters(url string) (spans []span) {
	if !strings.Contains(url, "=") {
		return nil
	}
	for _, match := range credentialParameter().FindAllStringSubmatchIndex(url, -1) {
		spans = append(spans, span{max(match[2], match[4]), max(match[3], match[5])})
	}
	return spans
}

// encodesCredential reports whether a text is a payload, such as user data, which a diff would open to show a credential.
func encodesCredential(text string) bool {
	const shortest = 24
	if len(text) < shortest || slices.ContainsFunc([]byte(text[:shortest]), func(b byte) bool { return radixes[0].digits[b] == 0 }) {
		return false
	}
	opened, ok := payload.Open(text)
	return ok && credentials(opened.Text) != nil
}

// holdsCredential spares a value the full search while no secret is known.
func holdsCredential(value cty.Value) bool {
	switch {
	case value.IsMarked():
	case value.Type() == cty.String:
		text, _ := leafText(value)
		return credentials(text) != nil || encodesCredential(text)
	default:
		for name, element := range model.Parts(value) {
			if credentials(name) != nil || holdsCredential(element) {
				return true
			}
		}
	}
	return false
}
