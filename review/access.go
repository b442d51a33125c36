package review

import (
	"slices"

	"planwalk/display"
	"planwalk/inspect/access"
)

// Access is one sentence on who gains or loses access, which reads the same in each of its stacks.
type Access struct {
	access.Line
	// Mask and Place are those of the first of its stacks.
	Mask   display.Masker
	Place  Place
	Stacks []display.Text
}

// Grant is one grant of one stack.
type Grant struct {
	access.Grant
	Mask  display.Masker
	Stack display.Text
}

func (b *builder) addAccess(p part, diff *access.Diff) {
	if b.access == nil {
		b.access, b.unread = map[display.Text]*Access{}, map[display.Text]bool{}
	}
	for _, grant := range diff.Grants {
		b.Grants = append(b.Grants, Grant{grant, p.mask, p.name})
	}
	for _, line := range access.Lines(diff.Grants) {
		key := display.Concat(line.Words(p.mask), p.mask.Address(line.Address))
		if b.access[key] == nil {
			b.access[key] = &Access{Line: line, Mask: p.mask, Place: p.placeOf(p.Analysis.Declaration(line.Address.Resource))}
			b.Access = append(b.Access, b.access[key])
		}
		if one := b.access[key]; !p.name.IsZero() && !slices.Contains(one.Stacks, p.name) {
			one.Stacks = append(one.Stacks, p.name)
		}
	}
	for _, address := range diff.Unread {
		if name := p.mask.Address(address); !b.unread[name] {
			b.UnreadAccess, b.unread[name] = append(b.UnreadAccess, name), true
		}
	}
}
