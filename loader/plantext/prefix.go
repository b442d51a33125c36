package plantext

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"planwalk/loader/logline"
)

// maxPrefixBytes is the longest prefix that a wrapper is taken to write.
const maxPrefixBytes = 400

// strands finds a line's strand by the shape of its prefix: its words without blanks, and each time as one sign.
//
//	10:15:42.123 STDOUT [app] tofu:   →   @ STDOUT [ app ] tofu:
type strands struct {
	byShape map[string]*strand
	longest int
	shape   []byte
}

// of finds or starts the strand with a prefix. It is nil past the limit.
func (s *strands) of(prefix string, scanner *Scanner) *strand {
	s.shape = s.shape[:0]
	for rest := prefix; strings.TrimLeft(rest, " \t") != ""; {
		s.shape, rest = appendWord(s.shape, rest)
	}
	if s.byShape[string(s.shape)] == nil {
		if len(s.byShape) == 2*maxPlans {
			scanner.fail(errPlans)
			return nil
		}
		if s.byShape == nil {
			s.byShape = map[string]*strand{}
		}
		s.byShape[string(s.shape)], s.longest = &strand{scanner: scanner, prefix: prefix}, max(s.longest, len(s.shape))
	}
	return s.byShape[string(s.shape)]
}

// match gives the strand with the longest prefix that the line has, and what follows that.
func (s *strands) match(line string) (found *strand, content string) {
	found, content, s.shape = s.byShape[""], line, s.shape[:0]
	for rest := line[:min(len(line), maxPrefixBytes)]; len(s.shape) < s.longest && rest != ""; {
		s.shape, rest = appendWord(s.shape, rest)
		if longer := s.byShape[string(s.shape)]; longer != nil && (found == nil || found.body == nil || longer.body != nil || longer.expects()) {
			found, content = longer, line[min(len(line), maxPrefixBytes)-len(rest):]
		}
	}
	return found, content
}

const separators = " \t[]()=|"

func appendWord(shape []byte, text string) ([]byte, string) {
	text = strings.TrimLeft(text, " \t")
	end := strings.IndexAny(text, separators)
	if end < 0 {
		end = len(text)
	}
	end = min(max(end, 1), len(text))
	if isTime(text[:end]) {
		return append(shape, "@ "...), text[end:]
	}
	return append(append(shape, text[:end]...), ' '), text[end:]
}

// isTime reports whether a word is a date, a time, a duration or a line's number, which differ from line to line.
func isTime(word string) bool {
	return word != "" && word[0] >= '0' && word[0] <= '9' && strings.Trim(word, "0123456789:.,/+-TZUCms") == ""
}

var unitPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[([^\[\]]+)\]\s*(?:(?:terraform|tofu)\S*:)?\s*$|\bprefix=(\S+)`)
})

// unitIn is the folder that Terragrunt names in a prefix, or "".
func unitIn(prefix string) string {
	if !containsAny(prefix, "]", "prefix=") {
		return ""
	}
	match := unitPattern().FindStringSubmatch(prefix)
	if match == nil || isTime(strings.Fields(match[1] + " x")[0]) || match[1] == "Pipeline" {
		return ""
	}
	return strings.TrimPrefix(match[1]+match[2], "./")
}

var jobPattern = pattern(`^(?:Step #\d+(?: - "[^"]*")?:|[\w.-]+ +\|)`)

// jobIn is the job that starts a line of `gh run view --log`, Cloud Build or Docker Compose, or "".
func jobIn(line string) string {
	line = line[:min(len(line), maxPrefixBytes)]
	if job, rest, found := strings.Cut(line, "\t"); found && strings.Contains(rest, "\t") && !isTime(job) {
		return job
	} else if containsAny(line, "Step #", "|") {
		return strings.TrimRight(jobPattern().FindString(line), " :|")
	}
	return ""
}

// NameAfter is the name that a wrapper gives to what follows some lines of its log: the unit in the last, or else the latest title.
func NameAfter(lines string) (name string) {
	for line := range strings.Lines(lines) {
		if found, ok := findTitle(logline.Plain(line)); ok {
			name = found.title()
		}
	}
	return cmp.Or(unitIn(logline.Plain(lines[strings.LastIndexByte(lines, '\n')+1:])), name)
}

// wordsIn is a prefix without its times, which tells the jobs of one log apart.
func wordsIn(prefix string) string {
	var words []string
	for word := range strings.FieldsSeq(prefix) {
		if word = strings.Trim(word, "[]|>"); word != "" && !isTime(word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

var titlePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?:project: `([^`]+)` )?\\bdir: `?([^`]+?)`? workspace: `?([^`\\s]+)|(?:terraform|tofu)\\S* -chdir=[\"']?([^\\s\"']+)")
})

// findTitle reads the folder that Atlantis, or a command that is echoed, names for the plan that follows.
func findTitle(line string) (project, bool) {
	if len(line) > 2*maxPrefixBytes || !strings.Contains(line, " workspace: ") && !strings.Contains(line, " -chdir=") {
		return project{}, false
	}
	match := titlePattern().FindStringSubmatch(line)
	if match == nil {
		return project{}, false
	}
	return project{place{strings.TrimPrefix(match[2]+match[4], "./"), match[3]}, match[1]}, true
}
