package report

import (
	"cmp"
	"slices"

	"planwalk/display"
)

// reviewBytes is below GitHub's 65,536 characters by enough for the titles, and for a line or two of the job's own.
const reviewBytes = 62_000

// pieceClass is a sort of piece. They are in the order of their claim to room.
type pieceClass uint8

const (
	graveRisk pieceClass = iota
	gainedAccess
	hidingGap
	otherRisk
	graveCause
	graveRow
	updateRow
	editDiff
	otherCause
	otherAccess
	otherGap
	remarkPiece
	otherRow
	fixPiece
	otherDiff
	pieceClasses
)

// pieceNouns say what was dropped.
var pieceNouns = [pieceClasses]display.Text{
	graveRisk: display.Lit("warning"), hidingGap: display.Lit("gap"), otherRisk: display.Lit("destroyed or stopped block"),
	graveCause: display.Lit("cause"), graveRow: display.Lit("row of what is destroyed"), updateRow: display.Lit("row of what is updated"),
	editDiff: display.Lit("diff of updates and replacements"), otherCause: display.Lit("cause"), otherGap: display.Lit("gap"),
	remarkPiece: display.Lit("remark"), otherRow: display.Lit("row of the other changes"), fixPiece: display.Lit("piece of advice"),
	gainedAccess: display.Lit("gain of access"), otherAccess: display.Lit("loss of access"),
	otherDiff: display.Lit("diff of the other changes"),
}

// piece is a part of a comment that can be left out. Its text is made only if it has a chance.
type piece struct {
	class pieceClass
	// stack is set where its name is written in front of the piece.
	stack display.Text
	make  func() display.Text
	text  display.Text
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
			if p.text.IsZero() {
				p.text = p.make()
			}
			if size := len(p.text.String()) + len(p.stack.String()) + overhead; p.text.IsZero() {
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

func keptOf(pieces []*piece) (texts []display.Text) {
	for _, p := range pieces {
		if p.kept && !p.text.IsZero() {
			texts = append(texts, p.text)
		}
	}
	return texts
}

// dropped counts what was left out: "12 gaps".
func dropped(pieces []*piece) (counts []display.Text) {
	var order []display.Text
	byNoun := map[display.Text]int{}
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
func countOf(n int, phrase display.Text) display.Text {
	if head, rest, found := phrase.Cut(" of "); found {
		return display.Format("%s of %s", head.Counted(n), rest)
	}
	return phrase.Counted(n)
}
