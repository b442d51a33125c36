package apply

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"

	"planwalk/display"
)

// Failure is an operation to fail or, if Provisioner is set, one of its provisioners. It compares with ==.
type Failure struct {
	Operation *Operation
	// Provisioner points into the operation's Provisioners, as a Segment's does.
	Provisioner *Provisioner
}

// Failure reads what --fail is given: an operation's ID, or an address that has one operation,
// and optionally ":N" for the Nth provisioner of the block.
func (o *Order) Failure(text string) (Failure, error) {
	name, number, numbered := strings.TrimSpace(text), 0, false
	if colon := strings.LastIndexByte(name, ':'); colon >= 0 {
		if n, err := strconv.Atoi(name[colon+1:]); err == nil {
			name, number, numbered = name[:colon], n, true
		}
	}
	op, err := o.find(name)
	if err != nil || !numbered {
		return Failure{Operation: op}, err
	}
	if number < 1 || number > len(op.Provisioners) {
		return Failure{}, fmt.Errorf("%s has no provisioner %d: it has %s", op.ID, number, display.Count(len(op.Provisioners), "provisioner"))
	}
	p := &op.Provisioners[number-1]
	if !p.Runs {
		return Failure{}, fmt.Errorf("provisioner %d of %s cannot fail: it is skipped because %s", number, op.ID, p.Why)
	}
	return Failure{op, p}, nil
}

func (o *Order) find(name string) (*Operation, error) {
	var all, atAddress []*Operation
	for _, op := range o.Operations {
		switch {
		case op.IsJoin():
			continue
		case op.ID == name:
			return op, nil
		case op.label() == name:
			atAddress = append(atAddress, op)
		}
		all = append(all, op)
	}
	switch {
	case len(atAddress) == 1:
		return atAddress[0], nil
	case len(atAddress) > 1:
		return nil, fmt.Errorf("%s is replaced: name one half, '%s' or '%s'", atAddress[0].label(), atAddress[0].ID, atAddress[1].ID)
	case len(all) == 0:
		return nil, fmt.Errorf("no operation %q to fail: the plan changes nothing", name)
	}
	return nil, fmt.Errorf("no operation %q to fail; the nearest is '%s'", name, nearest(all, name).ID)
}

func (o *Operation) label() string { return o.ID[len(o.Action)+1:] }

func nearest(operations []*Operation, name string) *Operation {
	const longestName = 512
	name = name[:min(len(name), longestName)]
	best, least := operations[0], longestName
	for _, op := range operations {
		within := levenshtein.NewParams().MaxCost(least)
		if distance := min(levenshtein.Distance(name, op.ID, within), levenshtein.Distance(name, op.label(), within)); distance < least {
			best, least = op, distance
		}
	}
	return best
}
