package tui

import (
	"context"
	"fmt"

	"planwalk/analysis"
)

const membersPerPage = 64

// argumentPages holds each member's evaluated arguments, by page. A page that has been asked for and has not come is nil.
type argumentPages map[int][][]analysis.Operand

// argumentsOf evaluates, so it may wait long for other work and is not for the UI goroutine.
func argumentsOf(e *analysis.Expansion, page int) [][]analysis.Operand {
	var arguments [][]analysis.Operand
	for member := page * membersPerPage; member < min(len(e.Members), (page+1)*membersPerPage); member++ {
		arguments = append(arguments, e.Arguments(member))
	}
	return arguments
}

// argumentsAt gives a member's arguments, or nothing while they are evaluated.
func (v *expandView) argumentsAt(member int) []analysis.Operand {
	e, pages, page := v.expansion, v.arguments, member/membersPerPage
	arguments, asked := pages[page]
	if arguments != nil {
		return arguments[member%membersPerPage]
	}
	if !asked {
		pages[page] = nil
		v.shell.background(fmt.Sprint("Evaluating instances from ", page*membersPerPage), func(context.Context, func(string)) func() {
			found := argumentsOf(e, page)
			return func() {
				pages[page] = found
				v.showSource()
			}
		})
	}
	return nil
}
