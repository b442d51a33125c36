package main

import (
	"maps"
	"slices"

	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
)

// evidence is what the recordings show of one field.
type evidence struct {
	// forced and updated count the changes of the field, and asked says that the cloud had a say in one.
	forced, updated int
	asked           bool
	// forcingBlocks are the blocks whose adding or removal forced replacement, which may be the doing of something in them.
	forcingBlocks []placedBlock
	// kept and dropped are the stored values that stayed and did not when the field was not written.
	kept, dropped []any
	// keptFull says that a block stayed although it held more than defaults.
	// droppedBare says that one went although it held no more.
	keptFull, droppedBare bool
	ignoresBare, restless bool
	// same and differs hold the spellings that were disregarded, and those that were not.
	same, differs                                map[provider.Spelling]bool
	erratic, missesUnknown, missesUnknownIfEmpty bool
}

type placedBlock struct {
	path    string
	content recording.Block
}

func (e *evidence) count(c recording.Case) {
	e.asked = e.asked || c.Asked
	if c.Plan == recording.Replace {
		e.forced++
	} else {
		e.updated++
	}
}

// verdict joins the evidence with the catalog's verdict, which came from made-up values.
func (e *evidence) verdict(field *catalog.Field, conditional bool, explains func(placedBlock) bool) catalog.Forcing {
	forced := e.forced + len(slices.DeleteFunc(slices.Clone(e.forcingBlocks), explains))
	probed, seen := field.Replace, catalog.InPlace
	if forced > 0 {
		seen = catalog.Forces
	}
	switch count := forced + e.updated; {
	case count == 0:
		return probed
	case e.asked, conditional, forced > 0 && e.updated > 0:
		return catalog.Depends
	case field.Block != nil && field.Block.Legacy && field.Nesting == catalog.List && forced == 0 && probed != catalog.Forces:
		return seen // The catalog hedges for what is in the block, which is weighed by itself.
	case probed == catalog.Unprobed && count >= minObservations, probed == catalog.Depends && count > minObservations:
		return seen
	case probed != catalog.Unprobed && probed != seen:
		return catalog.Depends
	}
	return probed
}

func (e *evidence) conclude(learned *provider.Learned, field *catalog.Field) {
	e.erratic = e.erratic || e.same[provider.Blank] && e.differs[provider.Blank] && !field.Computed
	learned.Erratic, learned.MissesUnknown = e.erratic, e.missesUnknown
	learned.MissesUnknownIfEmpty = e.missesUnknownIfEmpty && !e.missesUnknown
	for _, spelling := range slices.Sorted(maps.Keys(e.same)) {
		if !e.differs[spelling] {
			learned.Same = append(learned.Same, spelling)
		}
	}
	for _, spelling := range slices.Sorted(maps.Keys(e.differs)) {
		if spelling == provider.Blank && !e.same[spelling] && !field.Computed && len(e.kept) == 0 {
			continue // That goes without saying.
		} else if !e.same[spelling] {
			learned.Differs = append(learned.Differs, spelling)
		}
	}
	learned.IgnoresBare, learned.Restless = e.ignoresBare, e.restless
	learned.Removable = len(e.dropped) > 0
	switch {
	case len(e.kept) == 0, field.Computed && !learned.Removable && (field.Block != nil || field.Default.IsNull()):
	case field.Block != nil:
		learned.Lingers = e.keptFull && !learned.Removable
		learned.Implied = !learned.Lingers
		learned.Erratic = e.erratic || e.keptFull && learned.Removable || e.droppedBare
	case !learned.Removable && len(slices.DeleteFunc(slices.Clone(e.kept), isEmpty)) > 1:
		learned.Lingers = true
	default:
		// A value that is on both sides proves nothing, but the list must still say that some are kept.
		only := func(these, those []any) []any {
			return slices.DeleteFunc(slices.Clone(these), func(value any) bool { return contains(those, value) })
		}
		learned.Kept, learned.Dropped = raw(only(e.kept, e.dropped)...), raw(only(e.dropped, e.kept)...)
		learned.Erratic = e.erratic || len(learned.Kept) < len(e.kept)
	}
}
