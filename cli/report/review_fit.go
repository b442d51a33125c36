package report

import (
	"cmp"
	"slices"
	"strings"

	"planwalk/display"
)

// reviewBytes is below GitHub's 65,536 characters by enough for the titles, and for a line or two of the job's own.
const reviewBytes = 62_000

// pieceClass is a sort of piece. They are in the order of their claim to room.
type pieceClass uint8

const (
	graveRisk pieceClass = iota
	hidingGap
	otherRisk
	graveCause
	graveRow
	updateRow
	editDiff
	otherCause
	otherGap
	remarkPiece
	otherRow
	fixPiece
	otherDiff
	pieceClasses
)

// pieceNouns say what was dropped.
var pieceNouns = [pieceClasses]string{
	graveRisk: "warning", hidingGap: "gap", otherRisk: "destroyed or stopped block", graveCause: "cause", graveRow: "row of what is destroyed",
	updateRow: "row of what is updated", editDiff: "diff of updates and replacements", otherCause: "cause", otherGap: "gap", remarkPiece: "remark",
	otherRow: "row of the other changes", fixPiece: "piece of advice", otherDiff: "diff of the other changes",
}

// piece is a part of a comment that can be left out. Its text is made only if it has a chance.
type piece struct {
	class pieceClass
	// stack is set where its name is written in front of the piece.
	stack string
	make  func() string
	text  string
	kept  bool
}

// fitPieces keeps the pieces that there is room for, and reports whether that is all. Each class first gets a small share,
// so that a thousand of one sort do not crowd out the only one of another.
func fitPieces(pieces []*piece) (whole bool) {
	const share, overhead, tries = reviewBytes / 20, 8, 50
	pieces = slices.Clone(pieces)
	slices.SortStableFunc(pieces, func(a, b *piece) int { return cmp.Compare(a.class, b.class) })
	room := reviewBytes
	for _, most := range []int{share, reviewBytes} {
		var used, misses [pieceClasses]int
		for _, p := range pieces {
			if p.kept || misses[p.class] == tries {
				continue
			}
			if p.text == "" {
				p.text = p.make()
			}
			if size := len(p.text) + len(p.stack) + overhead; p.text == "" {
				p.kept = true
			} else if p.kept = size <= min(room, most-used[p.class]); p.kept {
				room, used[p.class] = room-size, used[p.class]+size
			} else {
				misses[p.class]++
			}
		}
	}
	return !slices.ContainsFunc(pieces, func(p *piece) bool { return !p.kept })
}

func keptOf(pieces []*piece) (texts []string) {
	for _, p := range pieces {
		if p.kept && p.text != "" {
			texts = append(texts, p.text)
		}
	}
	return texts
}

// dropped counts what was left out: "12 gaps".
func dropped(pieces []*piece) (counts []string) {
	var order []string
	byNoun := map[string]int{}
	for _, p := range pieces {
		if noun := pieceNouns[p.class]; !p.kept {
			if byNoun[noun]++; byNoun[noun] == 1 {
				order = append(order, noun)
			}
		}
	}
	for _, noun := range order {
		counts = append(counts, countOf(byNoun[noun], noun))
	}
	return counts
}

// countOf puts the first word of a phrase in the plural.
func countOf(n int, phrase string) string {
	if head, rest, found := strings.Cut(phrase, " of "); found {
		return display.Count(n, head) + " of " + rest
	}
	return display.Count(n, phrase)
}
