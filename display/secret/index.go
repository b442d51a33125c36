package secret

import "slices"

// span is a range of bytes in a text.
type span struct{ start, end int }

// index finds any of many strings in one pass, and takes new ones at any time without being rebuilt.
// A string's first four bytes lead to the lengths worth trying, and a rolling hash tries each in constant time.
// Hashes are not confirmed against the text: a collision could only hide too much.
type index struct {
	lengths map[uint32][]window
	hashes  map[uint64]struct{}
	// anchors has a bit for a hash of each string's first bytes, which spares most positions a map look-up. It grows so as to stay sparse.
	anchors  []uint64
	shortest int
}

// window is a length, with hashBase raised to it.
type window struct {
	length int
	power  uint64
}

const hashBase = 0x9e3779b97f4a7c15

// fold makes a plus sign match a space, as it does in a URL's query.
func fold(b byte) byte {
	if b == '+' {
		return ' '
	}
	return b
}

// slide moves a window of four bytes on by one.
func slide(anchor uint32, b byte) uint32 { return anchor<<8 | uint32(fold(b)) }

func (x *index) anchorBit(anchor uint32) (word *uint64, bit uint64) {
	hash := uint64(anchor) * hashBase >> 32
	return &x.anchors[hash*uint64(len(x.anchors))>>32], 1 << (hash % 64)
}

func (x *index) markAnchor(anchor uint32) {
	word, bit := x.anchorBit(anchor)
	*word |= bit
}

func extend(hash uint64, b byte) uint64 { return hash*hashBase + uint64(fold(b)) + 1 }

func (x *index) reserve(count int) {
	if x.hashes == nil {
		x.lengths, x.hashes = make(map[uint32][]window, count), make(map[uint64]struct{}, count)
	}
	if words := len(x.lengths) + count; words > len(x.anchors) {
		x.anchors = make([]uint64, max(words, 2*len(x.anchors), 64))
		for anchor := range x.lengths {
			x.markAnchor(anchor)
		}
	}
}

func (x *index) add(text string) {
	hash, power := uint64(0), uint64(1)
	for i := range len(text) {
		hash, power = extend(hash, text[i]), power*hashBase
	}
	x.hashes[hash] = struct{}{}
	if x.shortest == 0 || len(text) < x.shortest {
		x.shortest = len(text)
	}
	key := slide(slide(slide(slide(0, text[0]), text[1]), text[2]), text[3])
	x.markAnchor(key)
	windows := x.lengths[key]
	at, found := slices.BinarySearchFunc(windows, len(text), func(w window, length int) int { return length - w.length })
	if !found {
		x.lengths[key] = slices.Insert(windows, at, window{len(text), power})
	}
}

// find lists the longest match at each position, joining those that overlap.
func (x *index) find(text string) []span {
	var spans []span
	if x.shortest == 0 || len(text) < x.shortest {
		return nil
	}
	prefixes := make([]uint64, 1, 160) // The hash of each start of the text, as far as it has been needed.
	anchor := slide(slide(slide(0, text[0]), text[1]), text[2])
	for i := 0; i+x.shortest <= len(text); i++ {
		anchor = slide(anchor, text[i+3])
		if word, bit := x.anchorBit(anchor); *word&bit == 0 {
			continue
		}
		for _, w := range x.lengths[anchor] {
			end := i + w.length
			if end > len(text) {
				continue
			}
			for known := len(prefixes) - 1; known < end; known++ {
				prefixes = append(prefixes, extend(prefixes[known], text[known]))
			}
			if _, found := x.hashes[prefixes[end]-prefixes[i]*w.power]; found {
				spans = appendJoined(spans, span{i, end})
				break
			}
		}
	}
	return spans
}

// appendJoined adds a span that starts no earlier than the last.
func appendJoined(spans []span, next span) []span {
	if last := len(spans) - 1; last >= 0 && next.start < spans[last].end {
		spans[last].end = max(spans[last].end, next.end)
		return spans
	}
	return append(spans, next)
}
