package secret

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Code is what a configuration spells out, apart from its secrets. Whoever can read the code knows these words,
// so to hide one in a name or a key would only tell that some secret holds it.
type Code struct {
	// Names are those of blocks, arguments and files. Literals are quoted strings.
	Names, Literals map[string]bool
}

// Version says which code is meant.
type Version int

// The versions whose names can turn up in an answer.
const (
	Current Version = iota
	Earlier
	Planned
	versions
)

// SetCode tells the set of a version's code. read is called only once a secret turns up, and must not search the set.
func (s *Set) SetCode(version Version, read func() Code) {
	if !s.Reveals() {
		s.code[version].Store(new(sync.OnceValue(read)))
	}
}

func (s *Set) inCode(has func(Code) bool) bool {
	for i := range s.code {
		if read := s.code[i].Load(); read != nil && has((*read)()) {
			return true
		}
	}
	return false
}

func (s *Set) isName(word string) bool {
	return s.inCode(func(code Code) bool { return code.Names[word] })
}

func (s *Set) isWritten(text string) bool {
	return s.inCode(func(code Code) bool { return code.Literals[text] || code.Names[text] })
}

// ScrubName is Scrub for a name that stands alone. One that the code has is left as it is.
func (s *Set) ScrubName(name string) string {
	if scrubbed := s.Scrub(name); scrubbed != name && !s.isName(name) {
		return scrubbed
	}
	return name
}

// Key is the key of an instance or a map as it may be shown. Hidden keys are numbered, so that two addresses are never one.
func (s *Set) Key(key string) string {
	if s.Reveals() {
		return key
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.key(key)
}

func (s *Set) key(key string) string {
	if !s.isSecretKey(key, s.isWhole(key)) {
		return key
	}
	s.numbering.Lock()
	defer s.numbering.Unlock()
	if s.hiddenKeys[key] == "" {
		s.hiddenKeys[key] = Placeholder
		if count := len(s.hiddenKeys); count > 1 {
			s.hiddenKeys[key] = strings.TrimSuffix(Placeholder, ")") + " " + strconv.Itoa(count) + ")"
		}
	}
	return s.hiddenKeys[key]
}

// isSecretKey reports whether a key holds a secret that the code does not spell out, whole or as a part: "live" in "live-a".
func (s *Set) isSecretKey(key string, isWhole bool) bool {
	spans := s.find(key)
	if !isWhole && spans == nil || s.isWritten(key) && credentials(key) == nil {
		return false
	}
	return isWhole || slices.ContainsFunc(spans, func(found span) bool {
		word := around(key, found, isInName)
		return !s.isWritten(key[found.start:found.end]) && !s.isWritten(key[word.start:word.end])
	})
}

func isInName(b byte) bool {
	return b == '_' || b == '-' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}
func isInPath(b byte) bool { return b == '.' || b == '/' || isInName(b) }

// reach is how far the text around a secret is looked at. It keeps a long line of secrets from taking quadratic time.
const reach = 256

// around widens a span over the bytes that belong with it.
func around(text string, at span, belongs func(byte) bool) span {
	for limit := max(0, at.start-reach); at.start > limit && belongs(text[at.start-1]); {
		at.start--
	}
	for limit := min(len(text), at.end+reach); at.end < limit && belongs(text[at.end]); {
		at.end++
	}
	return at
}

var (
	// header matches the start of a line, up to a label of its block or a key of its for_each.
	header = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(^|\n)\s*((resource|data|module|variable|output|ephemeral|provider|dynamic|check)( +"[\w-]+")? +"|for_each *=.*")$`)
	})
	// afterName matches what follows a name: a member, a key or a value.
	afterName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\.[A-Za-z_]|\[["\d]| += )`) })
)

// isPartOfName reports whether a secret's text stands where a name does. With the secret "proxy":
//
//	aws_lb.proxy    var.proxy_port    proxy.tf    module "proxy" {    but not USER=proxy
func (s *Set) isPartOfName(text string, found span) bool {
	word, path := around(text, found, isInName), around(text, found, isInPath)
	name, before := text[word.start:word.end], text[max(0, word.start-reach):word.start]
	if file := strings.TrimRight(text[path.start:path.end], "."); strings.ContainsAny(file, "./") && s.isName(file) {
		return true
	}
	if !s.isWritten(name) {
		return false
	}
	return header().MatchString(before) ||
		s.isName(name) && (word != found || strings.HasSuffix(before, ".") || afterName().MatchString(text[word.end:min(len(text), word.end+reach)]))
}

// keyAround finds the key of an address that a span lies in, as in aws_iam_user.all["KEY"], or one of several: all["a","KEY",+3].
func keyAround(text string, found span) (at span, key string, ok bool) {
	from := max(0, found.start-reach)
	open := strings.LastIndex(text[from:found.start], `["`)
	if open += from; open < from || open == 0 || !isInName(text[open-1]) && text[open-1] != ']' {
		return span{}, "", false
	}
	for open < found.start {
		quoted, err := strconv.QuotedPrefix(text[open+1 : min(len(text), found.end+reach)])
		end := open + 1 + len(quoted)
		hasNext := strings.HasPrefix(text[end:], `,"`)
		if err != nil || !hasNext && !strings.HasPrefix(text[end:], "]") && !strings.HasPrefix(text[end:], ",+") {
			break
		}
		if end > found.end && open+1 < found.start {
			key, err = strconv.Unquote(quoted)
			return span{open + 2, end - 1}, strings.NewReplacer("$${", "${", "%%{", "%{").Replace(key), err == nil
		}
		if open = end; !hasNext {
			break
		}
	}
	return span{}, "", false
}
