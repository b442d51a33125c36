package secret

import (
	"iter"
	"strings"
)

// radix is an encoding that spends a fixed number of bits on each character.
type radix struct {
	bits int
	// group is the fewest characters that make whole bytes.
	group int
	// digits holds each character's value plus one, and zero for any other character.
	digits [256]byte
}

var radixes = []*radix{
	newRadix(6, 4,
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"),
	newRadix(4, 2, "0123456789abcdef", "0123456789ABCDEF"),
}

// narrowestWrap is the shortest line that is taken to go on in the next.
const narrowestWrap = 32

func newRadix(bits, group int, alphabets ...string) *radix {
	code := &radix{bits: bits, group: group}
	for _, alphabet := range alphabets {
		for i := range len(alphabet) {
			code.digits[alphabet[i]] = byte(i + 1)
		}
	}
	return code
}

// runs yields each stretch of the encoding's characters that is long enough to hold so many bytes.
func (r *radix) runs(text string, bytes int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for start := 0; start < len(text); start++ {
			if r.digits[text[start]] == 0 {
				continue
			}
			end := r.runEnd(text, start)
			if (end-start)*r.bits >= bytes*8 && !yield(span{start, r.padded(text, end)}) {
				return
			}
			start = end
		}
	}
}

func (r *radix) runEnd(text string, start int) int {
	for {
		end := start
		for end < len(text) && r.digits[text[end]] != 0 {
			end++
		}
		if end-start < narrowestWrap {
			return end
		}
		rest, wrapped := strings.CutPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
		rest = strings.TrimLeft(rest, " \t")
		if !wrapped || rest == "" || r.digits[rest[0]] == 0 {
			return end
		}
		start = len(text) - len(rest)
	}
}

func (r *radix) padded(text string, end int) int {
	for limit := min(len(text), end+r.group-2); end < limit && text[end] == '='; {
		end++
	}
	return end
}

// decode passes over line breaks and padding, and drops a last partial byte.
func (r *radix) decode(run string) string {
	var out strings.Builder
	out.Grow(len(run) * r.bits / 8)
	pending, count := uint(0), 0
	for i := range len(run) {
		digit := r.digits[run[i]]
		if digit == 0 {
			continue
		}
		pending, count = pending<<r.bits|uint(digit-1), count+r.bits
		if count >= 8 {
			count -= 8
			out.WriteByte(byte(pending >> count))
		}
	}
	return out.String()
}
