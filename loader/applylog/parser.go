package applylog

import (
	"regexp"
	"strings"
	"sync"

	"planwalk/loader/logline"
)

// Parser reads a log line by line, and tells what Terraform says from the text that it only quotes. The zero Parser is ready for use.
type Parser struct {
	// delimiter ends the heredoc that is open, where it stands no further right than column.
	delimiter string
	column    int
	box       logline.Box
}

// Parse reads the next line.
func (p *Parser) Parse(line string) Event {
	line = logline.Plain(line)
	if p.delimiter != "" {
		if at := strings.Index(line, p.delimiter); at >= 0 && at <= p.column && !strings.HasPrefix(line[at+len(p.delimiter):], "_") {
			p.delimiter = ""
			p.openHeredoc(line) // EOT -> <<-EOT
		}
		return Event{Text: line}
	}
	if p.box.IsDetail(line) {
		return Event{Text: line}
	}
	e := Parse(line)
	if e.Kind == Text && !e.IsJSON {
		p.openHeredoc(line)
	}
	return e
}

var heredocStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:(\S+) += |(EOT) -> |(?:^|[-+~ ] )())<<-?(EOT_*)(?: # .*)?$`)
})

// sourceLine is how a diagnostic quotes the configuration, which may be the first line of a heredoc alone: "  12:   command = <<EOT".
var sourceLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\s)\d+: `) })

// openHeredoc notes a value of several lines, in a plan or among the outputs. Its last line starts where its name does.
func (p *Parser) openHeredoc(line string) {
	if !strings.Contains(line, "<<") {
		return
	}
	if at := heredocStart().FindStringSubmatchIndex(line); at != nil && !sourceLine().MatchString(line) {
		const slack = 1 // A timestamp may gain a digit.
		p.delimiter, p.column = line[at[8]:at[9]], max(at[2], at[4], at[6])+slack
	}
}
