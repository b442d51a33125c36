package secret

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// This file holds what is hidden only in an answer that is meant to be posted. A stranger's pull request can ask for
// any file or environment variable of the machine that reviews it.

// ForPosting returns a set that also takes text from outside the repository for a secret. It starts with the credentials in an environment,
// which a provider may have put into a plan.
func ForPosting(environ []string) *Set {
	s := New()
	s.isPosted = true
	credential := regexp.MustCompile(`(?i)(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|_KEY|_KEY_ID|_PAT)$`)
	for _, entry := range environ {
		if name, value, _ := strings.Cut(entry, "="); credential.MatchString(name) && len(value) >= shortestLine {
			s.AddOutside(cty.StringVal(value))
		}
	}
	return s
}

// IsPosted reports whether text from outside the repository is hidden.
func (s *Set) IsPosted() bool { return !s.Reveals() && s.isPosted }

// Within tells the set, before it is used, which files belong to the repository. A set that has been told already keeps to that.
func (s *Set) Within(holds func(path string) bool) {
	if s.IsPosted() && s.holds == nil {
		s.holds = holds
	}
}

// HidesFile reports whether the text of the file at an absolute path is hidden.
func (s *Set) HidesFile(path string) bool { return s.IsPosted() && s.holds != nil && !s.holds(path) }

// AddOutside records a value from the environment or from a file that is hidden. A setting such as "1" or "true" is none,
// and nor is a text that the code spells out anyway.
func (s *Set) AddOutside(value cty.Value) {
	if s.IsPosted() {
		plain, _ := value.UnmarkDeep()
		s.lasting().addOutside(appendTexts(nil, plain))
	}
}

func (s *Set) addOutside(texts []string) {
	s.Add(slices.DeleteFunc(texts, func(text string) bool {
		text = strings.TrimSpace(text)
		return isShort(text) || text == "true" || text == "false" || s.isWritten(text)
	})...)
}

// Fresh returns an empty set that goes by the same rules.
func (s *Set) Fresh() *Set {
	fresh := New()
	if s != nil {
		fresh.revealing, fresh.isPosted, fresh.holds = s.revealing, s.isPosted, s.holds
	}
	return fresh
}

// Inherit records what a set for posting has met, such as the one that served to read a repository's layout.
func (s *Set) Inherit(from *Set) {
	if s.IsPosted() && from.IsPosted() {
		from.mutex.RLock()
		texts := slices.Collect(maps.Keys(from.texts))
		from.mutex.RUnlock()
		s.addOutside(texts)
	}
}
