package expandview

import (
	"context"
	"fmt"

	"planwalk/inspect/expansion"
)

const membersPerPage = 64

// argumentPages holds each member's evaluated arguments, by page. A page that has been asked for and has not come is nil.
type argumentPages map[int][][]expansion.Operand

// argumentsOf evaluates, so it may wait long for other work and is not for the UI goroutine.
func argumentsOf(e *expansion.Expansion, page int) [][]expansion.Operand {
	var arguments [][]expansion.Operand
	for member := page * membersPerPage; member < min(len(e.Members), (page+1)*membersPerPage); member++ {
		arguments = append(arguments, e.Arguments(member))
	}
	return arguments
}

// argumentsAt gives a member's arguments, or nothing while they are evaluated.
func (v *expandView) argumentsAt(member int) []expansion.Operand {
	e, pages, page := v.expansion, v.arguments, member/membersPerPage
	arguments, asked := pages[page]
	if arguments != nil {
		return arguments[member%membersPerPage]
	}
	if !asked {
		pages[page] = nil
		v.shell.Background(fmt.Sprint("Evaluating instances from ", page*membersPerPage), func(context.Context, func(string)) func() {
			found := argumentsOf(e, page)
			return func() {
				pages[page] = found
				v.showSource()
			}
		})
	}
	return nil
}
