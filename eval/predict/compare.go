package predict

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// timeouts is a block that the old SDK plans no change for.
var timeouts = model.StringKey("timeouts")

// comparison holds what a configuration is compared with its state by.
type comparison struct {
	resourceType string
	observed     provider.Observations
	rules        *provider.Rules
	// exact says that the state is imagined, so it holds arguments just as they were written.
	exact bool
	// cloud says that the provider may store a value in another spelling.
	cloud bool
	// data says that it is a data source, whose defaults the catalog does not hold.
	data bool
}

func (c comparison) names(schema *catalog.Schema, given map[string]cty.Value, before cty.Value) []string {
	names := slices.Collect(maps.Keys(given))
	if schema != nil {
		names = slices.AppendSeq(names, maps.Keys(schema.Fields))
	} else if c.exact {
		names = slices.AppendSeq(names, maps.Keys(eval.AttributesOf(before)))
		names = slices.DeleteFunc(names, func(name string) bool { return name == "id" || name == model.OpenAttribute })
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c comparison) learned(path model.Path) (learned provider.Learned, ok bool) {
	if c.observed != nil {
		learned, ok = c.observed[withoutIndexes(path)]
	}
	return learned, ok
}

// field compares the last step of path, which is one of schema's fields.
func (c comparison) field(schema *catalog.Schema, path model.Path, given, was cty.Value) []finding {
	var field *catalog.Field
	if name, _ := path[len(path)-1].Name(); schema != nil {
		field = schema.Fields[name]
	}
	found := finding{path: path, forcing: forcingOf(field)}
	lax := schema == nil || schema.Legacy || c.data
	switch {
	case field != nil && field.WriteOnly, field != nil && field.Block != nil && schema.Legacy && len(path) == 1 && path[0] == timeouts:
		return nil
	case field != nil && field.Block != nil && (term.Of(given) != nil || term.Of(was) != nil):
		return c.blockTerms(field, lax, path, cmp.Or(given, model.Null), conform.Written(was))
	case field != nil && field.Block != nil:
		return c.blocks(field, lax, path, cmp.Or(given, model.Null), was)
	case field != nil && field.Computed && c.isRestless(path, given, was):
		return found.unlikely("its provider may tell an empty %s from one that is not written")
	case conform.IsUnset(given):
		return c.unset(field, lax, found, was)
	case !model.IsWhollyKnown(given):
		return c.unknown(found, given, was)
	case !model.IsWhollyKnown(was):
		found.doubt, found.overFill = fmt.Sprintf("what %s was is not known", path), true
	case model.Same(given, was), lax && conform.SameLaxly(given, was, field == nil && !c.exact):
		if field != nil && field.Sensitive || eval.SameMarks(given, was) {
			return nil
		}
		found.forcing, found.marksOnly = catalog.InPlace, true
	case term.In(given) || term.In(was):
		return c.terms(field, lax, found, given, was)
	default:
		return c.differing(field, lax, found, given, was)
	}
	return []finding{found}
}

// isRestless reports whether a value is as empty as the stored one, where the provider has planned a change all the same.
func (c comparison) isRestless(path model.Path, given, was cty.Value) bool {
	if c.observed == nil || was.IsNull() && conform.IsUnset(given) || !model.IsBlank(was) || !model.IsBlank(cmp.Or(given, model.Null)) {
		return false
	}
	learned, _ := c.learned(path)
	return learned.Restless && (!conform.IsUnset(given) || was.Type() == cty.Bool)
}

func isBlank(value cty.Value) bool {
	text, isText := model.TextOf(value)
	return isText && text == ""
}

// unknown weighs an argument that is known only after apply.
func (c comparison) unknown(found finding, given, was cty.Value) []finding {
	learned, _ := c.learned(found.path)
	if !given.IsKnown() && (learned.Erratic || learned.MissesUnknown || learned.MissesUnknownIfEmpty && (!was.IsKnown() || model.IsBlank(was) || term.Of(was) != nil)) {
		return found.likely("its provider may disregard %s until it is known")
	}
	return []finding{found}
}

// terms weighs two values that hold tokens. What the provider makes of a difference is weighed as for any other.
func (c comparison) terms(field *catalog.Field, lax bool, found finding, given, was cty.Value) []finding {
	compared := term.Compare(given, was)
	if compared.Verdict == term.Same {
		return nil
	}
	all := c.differing(field, lax, found, given, was)
	if compared.Verdict == term.Differs || len(all) == 0 {
		return all
	}
	if filled := term.Of(was); filled != nil && field != nil && field.Computed && !term.In(given) && !isBlank(given) && filled.Op == term.Part {
		found.overFill = true
		return found.likely("only a real apply would tell whether %s was the same before")
	}
	return found.undecided(compared)
}

// differing weighs two known values that are not the same.
func (c comparison) differing(field *catalog.Field, lax bool, found finding, given, was cty.Value) []finding {
	path := found.path
	learned, tried := c.learned(path)
	if field != nil && c.cloud {
		switch block := conform.AsBlock(field, lax); {
		case block == nil:
		case tried && !model.IsBlank(given) && !model.IsBlank(was):
			return c.blocks(block, lax, path, given, was)
		case !c.exact && conform.SameLaxly(given, was, true):
			return found.unlikely("a part of %s is not written: it was removed, or its provider fills it in")
		}
	}
	switch {
	case !c.cloud:
		return []finding{found}
	case isBlank(given) && slices.Contains(learned.Same, provider.Blank):
		return nil
	case isBlank(given) && lax && (field != nil && field.Computed || learned.Lingers || learned.Kept != nil) && !slices.Contains(learned.Differs, provider.Blank):
		return found.unlikely("its provider may take an empty %s for one that is not written")
	case c.exact && model.IsBlank(was) && (learned.Lingers || isAmong(learned.Kept, field, given)):
		return found.unlikely("%s may be what its provider had filled in")
	}
	spelling, respelled := conform.Respelling(given, was)
	switch {
	case !respelled && c.mayMeanTheSame(learned, path, given, was):
		return found.likely("its provider may take the two documents in %s for the same")
	case !respelled, slices.Contains(learned.Differs, spelling):
	case slices.Contains(learned.Same, spelling), spelling == provider.Layout && slices.Contains(learned.Same, provider.Containers),
		lax && spelling == provider.Layout && provider.IsPolicy(c.resourceType, path):
		return nil
	default:
		return found.unlikely("its provider may take the two spellings of %s for the same")
	}
	if learned.Erratic {
		return found.likely("its provider disregards some changes of %s")
	}
	return []finding{found}
}

// mayMeanTheSame reports whether two JSON documents could differ only in what their provider disregards.
func (c comparison) mayMeanTheSame(learned provider.Learned, path model.Path, given, was cty.Value) bool {
	written, _ := model.TextOf(given)
	stored, _ := model.TextOf(was)
	if !provider.IsDocument(written) || !provider.IsDocument(stored) || slices.Contains(learned.Differs, provider.Layout) {
		return false
	}
	_, plain := c.rules.PlainJSON[withoutIndexes(path)]
	for _, kind := range []provider.Spelling{provider.Containers, provider.Policy, provider.Layout} {
		if slices.Contains(learned.Same, kind) {
			return !kind.TellsApart(written, stored, plain)
		}
	}
	return !provider.IsPolicy(c.resourceType, path) || !provider.Policy.TellsApart(written, stored, false) || !provider.IsIAMPolicy(written)
}

func isAmong(values []json.RawMessage, field *catalog.Field, value cty.Value) bool {
	return slices.ContainsFunc(values, func(text json.RawMessage) bool {
		listed := provider.Decode(text, field.ValueType())
		return listed != cty.NilVal && conform.SameLaxly(listed, value, false)
	})
}

const notWritten = "%s is not written: it was removed, or its provider fills it in"

// unset compares an argument that is not written with what is stored.
func (c comparison) unset(field *catalog.Field, lax bool, found finding, was cty.Value) []finding {
	var fallback cty.Value
	if field != nil {
		fallback = field.Default
	}
	hasDefault := fallback != cty.NilVal
	switch {
	case hasDefault && (model.Same(field.Default, was) || lax && conform.SameLaxly(field.Default, was, false)):
		return nil
	case field == nil && c.exact && !c.data && !was.IsNull() && was.Type().IsPrimitiveType() && model.IsBlank(was):
		return found.likely("%s is no longer written, and its provider may have another default for it")
	case !hasDefault && (was.IsNull() || lax && model.IsBlank(was)):
		return nil
	}
	learned, _ := c.learned(found.path)
	switch {
	case learned.Lingers, isAmong(learned.Kept, field, was), !hasDefault && field != nil && field.Computed && !learned.Removable:
		return nil
	case c.exact && !hasDefault && field != nil && field.Computed && (!model.IsWhollyKnown(was) || term.Of(was) != nil):
		return nil
	case term.Of(was) != nil && (hasDefault || term.Assured(was) == term.MayBeNull):
		if compared := term.Compare(cmp.Or(fallback, model.Null), was); compared.Verdict != term.Differs {
			return found.undecided(compared)
		}
	case !model.IsWhollyKnown(was) && c.cloud:
		return found.likely("what %s was is not known")
	case was.IsNull() && lax && c.cloud && !c.exact:
		return found.unlikely(notWritten)
	case isAmong(learned.Dropped, field, was):
	case learned.Kept == nil && !learned.Erratic && (learned.Removable || c.observed != nil && field != nil && (hasDefault || field.Required)):
	case learned.Kept != nil || learned.Erratic || !c.exact && (c.cloud || c.data || field == nil):
		found.doubt = fmt.Sprintf(notWritten, found.path)
		found.suspect = was.IsNull() || field == nil || c.data || field.Computed && !hasDefault
	}
	return []finding{found}
}
