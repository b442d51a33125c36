package layout

// Border is the kind of line around a box.
type Border uint8

// The kinds of border.
const (
	Plain Border = iota
	Dashed
	Heavy
	HeavyDashed
)

// sides is the set of sides by which a line leaves a cell.
type sides uint8

const (
	north sides = 1 << iota
	south
	west
	east
)

func (s sides) when(condition bool) sides {
	if condition {
		return s
	}
	return 0
}

// borders holds each kind of line's character for every set of sides.
var borders = [...][16]string{
	Plain:       {" ", "│", "│", "│", "─", "╯", "╮", "┤", "─", "╰", "╭", "├", "─", "┴", "┬", "┼"},
	Dashed:      {" ", "┆", "┆", "┆", "┄", "╯", "╮", "┤", "┄", "╰", "╭", "├", "┄", "┴", "┬", "┼"},
	Heavy:       {" ", "┃", "┃", "┃", "━", "┛", "┓", "┫", "━", "┗", "┏", "┣", "━", "┻", "┳", "╋"},
	HeavyDashed: {" ", "┇", "┇", "┇", "┅", "┛", "┓", "┫", "┅", "┗", "┏", "┣", "┅", "┻", "┳", "╋"},
}

// arrowhead is hollow for a dashed line, which may be too short to show a dash.
func (s style) arrowhead() string {
	switch {
	case s.dashed && s.upward:
		return "△"
	case s.dashed:
		return "▽"
	case s.upward:
		return "▲"
	}
	return "▼"
}

func (s stroke) glyph() string {
	switch dashed := s.bundle.style.dashed; {
	case s.emphasis == Picked && dashed:
		return borders[HeavyDashed][s.sides]
	case s.emphasis == Picked:
		return borders[Heavy][s.sides]
	case dashed:
		return borders[Dashed][s.sides]
	}
	return borders[Plain][s.sides]
}

// outlet is a piece of a box's border with a line leaving it.
func outlet(border string, side sides) string {
	switch heavy := border == borders[Heavy][east] || border == borders[HeavyDashed][east]; {
	case heavy && side == south:
		return "┯"
	case heavy:
		return "┷"
	}
	return borders[Plain][west|east|side]
}
