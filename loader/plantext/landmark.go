package plantext

import (
	"strings"

	"planwalk/loader/logline"
	"planwalk/model"
)

type landmarkKind uint8

const (
	headingLine landmarkKind = iota
	totalsLine
	refreshLine
	readLine
	errorLine
	legend
	oldLegend
	changesStart
	failedChangesStart
	driftStart
	outputsStart
	// These end a plan that has no "Plan:" line.
	nothingChanges
	onlyStateChanges
	planningFailed
	// These come after a plan.
	partialPlan
	checkFailed
)

// landmark is a line that can be told by its wording, whatever stands before it.
type landmark struct {
	kind   landmarkKind
	prefix string
	engine model.Engine
	// text is the rest of the line, or an object's id.
	text    string
	heading heading
	totals  totals
	address model.Instance
}

// phrases are the starts of sentences, short enough to survive wrapping. An engine's name stands before those that say so.
var phrases = []struct {
	text        string
	kind        landmarkKind
	afterEngine bool
}{
	{" will perform the following actions:", changesStart, true},
	{" planned the following actions, but", failedChangesStart, true},
	{" used the selected providers to", legend, true},
	{"An execution plan has been generated", oldLegend, false},
	{"Note: Objects have changed outside of ", driftStart, false},
	{"Changes to Outputs:", outputsStart, false},
	{"No changes. Your infrastructure ", nothingChanges, false},
	{"No changes. No objects need to be destroyed", nothingChanges, false},
	{"No changes. Infrastructure is up-to-date", nothingChanges, false},
	{"This plan does nothing.", nothingChanges, false},
	{"You can apply this plan to save these new", onlyStateChanges, false},
	{"This is a refresh-only plan, so ", onlyStateChanges, false},
	{"Planning failed. ", planningFailed, false},
	{"Warning: Resource targeting is in effect", partialPlan, false},
	{"Note: This is a partial plan", partialPlan, false},
	{"Warning: Check block assertion failed", checkFailed, false},
	{"**Plan Error**", errorLine, false},
	{"**Plan Failed**", errorLine, false},
	{"Error: ", errorLine, false},
}

var engines = map[string]model.Engine{"Terraform": model.Terraform, "OpenTofu": model.Tofu}

const shortestLandmark = len("Error: x")

func findLandmark(line string) (landmark, bool) {
	if len(line) < shortestLandmark {
		return landmark{}, false
	}
	for _, find := range []func(string) (landmark, bool){findHeading, findID, findTotals, findPhrase} {
		if mark, ok := find(line); ok {
			// A code fence, or the edge of a diagnostic's box, is on one line only.
			mark.prefix = strings.TrimRight(mark.prefix[strings.LastIndexByte(mark.prefix, '\r')+1:], " \t`│")
			if strings.Trim(mark.prefix, "+-!") == "" {
				mark.prefix = ""
			}
			return mark, len(mark.prefix) <= maxPrefixBytes && !logline.IsQuoted(mark.prefix)
		}
	}
	return landmark{}, false
}

func findPhrase(line string) (landmark, bool) {
	for _, phrase := range phrases {
		before, after, found := strings.Cut(line, phrase.text)
		if !found {
			continue
		}
		mark := landmark{kind: phrase.kind, prefix: before, text: strings.TrimSpace(after)}
		for name, engine := range engines {
			if prefix, ok := strings.CutSuffix(before, name); ok && phrase.afterEngine {
				mark.prefix, mark.engine = prefix, engine
			}
		}
		if phrase.kind == errorLine {
			return mark, logline.IsStamp(before) || phrase.text[0] == '*' || exited().MatchString(after)
		}
		return mark, !phrase.afterEngine || mark.engine != ""
	}
	return landmark{}, false
}

func findHeading(line string) (landmark, bool) {
	before, after, found := strings.Cut(line, "# ")
	if !found {
		return landmark{}, false
	}
	heading, ok := parseHeading(after)
	return landmark{kind: headingLine, prefix: before, heading: heading}, ok && heading.wording != nil
}

// findID reads "aws_vpc.main: Refreshing state... [id=vpc-1]", which is all that the text says of an object that stays as it is.
func findID(line string) (landmark, bool) {
	for i, phrase := range []string{": Refreshing state...", ": Read complete after "} {
		if before, after, found := strings.Cut(line, phrase); found {
			prefix, address, ok := logline.AddressAtEnd(before)
			_, id, _ := strings.Cut(after, "[id=")
			return landmark{kind: []landmarkKind{refreshLine, readLine}[i], prefix: prefix, address: address, text: strings.TrimSuffix(strings.TrimSpace(id), "]")}, ok
		}
	}
	return landmark{}, false
}

func findTotals(line string) (landmark, bool) {
	before, after, found := strings.Cut(line, "Plan: ")
	if !found {
		return landmark{}, false
	}
	totals, ok := parseTotals(after)
	return landmark{kind: totalsLine, prefix: before, totals: totals}, ok
}
