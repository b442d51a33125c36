package plantext

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"planwalk/loader/logline"
)

// This file reads what Terragrunt, Atlantis, a shell and a CI system say about the plans that they run.

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// CutEcho takes the mark off a line in which GitHub's debug mode, or setup-terraform, repeats what a command printed.
func CutEcho(line string) (string, bool) {
	start := line[:min(len(line), maxPrefixBytes)]
	for _, mark := range []string{"##[debug]", "::debug::", "::set-output "} {
		if at := strings.Index(start, mark); at >= 0 && logline.IsStamp(line[:at]) {
			return line[:at] + line[at+len(mark):], true
		}
	}
	return line, false
}

// unwrap reads a line, without the marks by which a CI system folds and colours its page.
func (s *Scanner) unwrap(line numbered) {
	s.number = line.number
	if text, isEcho := CutEcho(line.text); isEcho {
		if !s.Begun() && !s.isEcho {
			s.echo = cmp.Or(s.echo, &Scanner{isEcho: true})
			s.echo.unwrap(numbered{text, line.number})
		}
		return
	}
	text := line.text
	if before, rest, found := strings.Cut(text[:min(len(text), maxPrefixBytes)], "##["); found && logline.IsStamp(before) {
		if mark, _, closed := strings.Cut(rest, "]"); closed {
			rest = text[len(before)+len("##[]")+len(mark):]
			switch text = before + rest; {
			case mark == "group" && strings.HasPrefix(rest, "Run "):
				s.roll.inScript, s.roll.scriptTitle, text = true, "", before+"$ "+rest[len("Run "):]
			case mark == "command":
				text = before + "$ " + rest
			case mark == "endgroup":
				s.roll.inScript = false
			case mark == "error" && !strings.HasPrefix(rest, "Error: "):
				s.roll.noteExit(before, rest, s.number+1)
			}
		}
	}
	if !s.readRecord(text) {
		s.read(text)
	}
}

var (
	planCommand  = pattern(`(?:(?:^|\s)(?:\++|\$) |\[command\])(?:\w+=\S* )*\S*(?:terraform|tofu|terragrunt)(?:-bin|\.exe)?(?: -\S+| run| run-all)* plan(?:\s|$)`)
	terragruntAt = pattern(`(?:\d\d:\d\d:\d\d\.\d{3} ([A-Z]+) +|\b(ERRO|INFO)\[\d{4}\] |\blevel=(\w+) )(?:\[([^\[\]]+)\] )?`)
	unitField    = pattern(`\bprefix=\[?([^\s\]]+)`)
	rosterEntry  = pattern(`(?:(?:^|[\s=])- (?:Unit|Module)|[├╰└]──) (.+?)(?: \(excluded: (true|false).*)?\s*$`)
	rosterStart  = pattern(`(?:^|\s)Group \d+$|The following units will be run|will be processed in the following order`)
	didNotRun    = pattern(`\* Unit '([^']+)' (?:did not run due to (?:a failure in '([^']+)')?|encountered an error)`)
	summaryCount = pattern(`\s(Succeeded|Failed|Early Exits) +\(?(\d+)\)?\s*$`)
	projectCount = pattern(`\d+ projects, \d+ with changes, \d+ with no changes, (\d+) failed`)
	projectEntry = pattern("(?:(Ran \\w+ for|### \\d+\\.)|\\d+\\.) (?:project|dir): ")
	applyLine    = pattern(`: (?:Creating|Modifying|Destroying)\.\.\.|(?:Apply|Destroy) complete!|Ran Apply for `)
	stopped      = pattern(`(?i)operation was canceled|exceeded the maximum execution time|has timed out|runner has received a shutdown|execution took longer|job failed: canceled|(code|status) (12[4-9]|1[3-9]\d)\b`)
	// broke is the last word of an older Terragrunt, a shell, Jenkins or an engine that stops without a diagnostic.
	broke = pattern(`finished with an error|Unable to determine underlying exit code|Hit multiple errors|Finished: ABORTED|Interrupt received\.|(TERRAFORM|OPENTOFU) CRASH|\{"@level":"error"|` +
		`(terraform|tofu|terragrunt): (command )?not found|\bKilled(\s*$| +(terraform|tofu|terragrunt))`)
	firstStep = pattern(`Initializing the backend\.\.\.|Acquiring state lock\.`)
	initEnd   = pattern(`(?:(?:HCP )?Terraform(?: Cloud)?|OpenTofu) has been successfully initialized!`)
	exited    = pattern(`exited with code \d|completed with exit code \d|script returned exit code \d|command exited with status \d`)
)

func containsAny(line string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(line, part) {
			return true
		}
	}
	return false
}

// readWrapper reads a line that is no part of a plan.
func (r *roll) readWrapper(line string, number int) {
	if line = line[:min(len(line), 2*maxPrefixBytes)]; r.readRoster(line) {
		return
	}
	// find gives a match and its groups, if the line has a hint of one. Most lines have none, and regular expressions are slow.
	find := func(expression func() *regexp.Regexp, hints ...string) []string {
		if !containsAny(line, hints...) {
			return nil
		}
		if at := expression().FindStringIndex(line); at == nil || logline.IsQuoted(line[:at[0]]) {
			return nil
		}
		return expression().FindStringSubmatch(line)
	}
	job := jobIn(line)
	found, titled := findTitle(line)
	title := ""
	if titled {
		title = r.titleOf(job, found)
		r.entitle(job, title)
	}
	if find(planCommand, " plan") != nil {
		if !titled {
			r.entitle(job, "")
		}
		if run := r.of(runKey{job, title}); !containsAny(line, " -help", " --help") {
			run.awaited, run.applying = true, false
		}
	} else if match := find(projectEntry, " workspace: "); match != nil && titled {
		run := r.of(runKey{job, title})
		run.listed, run.started = true, run.started || match[1] != "" && !run.planned
		if strings.HasPrefix(match[1], "Ran ") {
			r.inApplyComment = match[1] == "Ran Apply for"
		}
		run.applying = r.inApplyComment
	} else if match := find(applyLine, "ing...", " complete!", "Ran Apply"); match != nil {
		if run := r.at(upTo(line, match[0])); match[0] == "Ran Apply for " {
			r.inApplyComment = true
		} else {
			run.applying, run.awaited, run.started = run.planned, false, false
		}
	} else if strings.Contains(line, "Ran Plan for ") {
		r.inApplyComment = false
	} else if match := find(didNotRun, "* Unit '"); match != nil {
		for _, name := range match[1:] {
			if name != "" {
				r.unit(job, name).fail(number)
			}
		}
	} else if match := find(terragruntAt, "ERRO", "level=error"); match != nil && strings.HasPrefix(strings.ToUpper(match[1]+match[2]+match[3]), "ERRO") {
		if field := unitField().FindStringSubmatch(line); field != nil {
			match[4] = field[1]
		}
		r.unit(job, match[4]).fail(number)
	} else if match := find(projectCount, " with no changes, "); match != nil {
		if r.hidesUnchanged = true; match[1] != "0" {
			r.of(runKey{job: job}).fail(number)
		}
	} else if strings.Contains(line, "❯❯ Run Summary") {
		r.inSummary = true
	} else if match := find(summaryCount, "Succeeded", "Failed", "Early Exits"); match != nil && r.inSummary {
		if count, _ := strconv.Atoi(match[2]); match[1] == "Succeeded" {
			r.succeeded = max(r.succeeded, count)
		} else if count > 0 {
			r.of(runKey{job: job}).fail(number)
		}
	} else if before, rest, found := strings.Cut(line, "ERROR: "); found && logline.IsStamp(before) && containsAny(rest, "Job failed", "script returned") {
		r.noteExit(before, rest, number)
	} else if find(broke, "error", "exit code", "ABORTED", "Interrupt", "CRASH", "not found", "Killed") != nil {
		r.of(runKey{job, r.titles[job]}).fail(number)
	} else if match := find(initEnd, " initialized!"); match != nil {
		run := r.at(upTo(line, match[0]))
		run.initialised, run.started = true, false
	} else if match := find(firstStep, "Initializing the", "Acquiring"); match != nil {
		if run := r.at(upTo(line, match[0])); !run.planned && run.runKey != (runKey{}) {
			run.started = true
		}
	}
}

// readRoster reads the list of units with which Terragrunt starts, and reports false for any other line.
func (r *roll) readRoster(line string) bool {
	if containsAny(line, "Group ", " following ") && rosterStart().MatchString(line) {
		r.inRoster = true
		return true
	}
	if !containsAny(line, "- Unit ", "- Module ", "── ") {
		words := strings.Fields(line)
		r.inRoster = r.inRoster && (len(words) == 0 || !strings.ContainsFunc(words[len(words)-1], func(c rune) bool { return c >= 'a' && c <= 'z' }))
		return false
	}
	match := rosterEntry().FindStringSubmatch(line)
	if r.inRoster = match != nil && (r.inRoster || strings.Contains(line, "- Unit ") && terragruntAt().MatchString(line)); r.inRoster && match[2] != "true" {
		r.unit(jobIn(line), match[1]).listed, r.hasRoster = true, true
	}
	return r.inRoster
}

// noteExit takes a CI system's word that a step has ended badly. An exit code alone says little of a job that has its plan:
// -detailed-exitcode gives one, and so does a gate.
func (r *roll) noteExit(prefix, message string, number int) {
	if run := r.of(runKey{job: jobIn(prefix)}); stopped().MatchString(message) {
		r.at(prefix).fail(number)
	} else {
		run.exitedAt = number
	}
}

func (r *roll) readError(mark landmark, number int) {
	if exited().MatchString(mark.text) || stopped().MatchString(mark.text) {
		r.noteExit(mark.prefix, mark.text, number)
	} else {
		r.at(mark.prefix).fail(number)
	}
}

// entitle names the plans that follow in a job. GitHub prints a step's whole script before it runs any of it,
// so a script with two folders in it names none.
func (r *roll) entitle(job, title string) {
	if r.inScript {
		if r.scriptTitle = cmp.Or(r.scriptTitle, title); r.scriptTitle != title {
			title, r.scriptTitle = "", "\n"
		}
	}
	if r.titles == nil {
		r.titles = map[string]string{}
	}
	r.titles[job] = title
}

func (r *roll) unit(job, dir string) *run {
	if dir = path.Clean(dir); dir == "." {
		dir = ""
	}
	run := r.of(runKey{job, dir})
	run.isUnit = true
	return run
}

func upTo(line, words string) string {
	prefix, _, _ := strings.Cut(line, words)
	return prefix
}
