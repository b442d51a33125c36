package access

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// spell is term.Spell, with the keys that are read of a decoded value: "(ids.test from data.aws_ssm_parameter.accounts)".
func (o *objects) spell(text string) string {
	var spelled strings.Builder
	for piece, t := range term.Pieces(text) {
		if t != nil {
			var path model.Path
			whole := t
			for ; whole != nil && whole.Op == term.Part && !term.In(whole.Args[1]) && !whole.Args[1].IsMarked(); whole = term.Of(whole.Args[0]) {
				key, _ := model.KeyOf(whole.Args[1])
				path = append(model.Path{key}, path...)
			}
			if piece = term.Spell(piece); path != nil && whole != nil && whole.Op == term.Call && whole.String() == t.String() {
				piece = "(" + path.String() + " " + piece[1:]
			}
			if o.home != "" {
				piece = strings.NewReplacer(o.home+")", ")", o.home+" ", " ").Replace(piece)
			}
		}
		spelled.WriteString(piece)
	}
	return spelled.String()
}

func (n name) shown() Party {
	party := n.party
	var except []string
	for _, out := range n.except {
		except = append(except, out.party.String())
	}
	if except != nil {
		party.Text += " except " + strings.Join(except, ", ")
	}
	return party
}

func (p Party) isObject() bool { return p.Object != model.Instance{} }

// String is the object's address with what follows it, or else the text. It is not masked.
func (p Party) String() string {
	if !p.isObject() {
		return p.Text
	}
	return p.Object.String() + p.Text
}

// Exact spells the party for a program: an address, or the text as it is written.
func (p Party) Exact(mask display.Masker) display.Text {
	switch {
	case p.Text == whoever:
		return display.Format("whoever has %s", mask.Address(p.Object))
	case p.isObject():
		return display.Concat(mask.Address(p.Object), mask.Text(p.Text))
	}
	return mask.Text(p.Text)
}

// words spells the party for a person: "the events table". An address stays where a name alone would not tell which is meant.
func (p Party) words(mask display.Masker, acts bool) display.Text {
	noun := provider.Noun(p.Object.Type)
	switch account, isRoot := accountOf(p.Text); {
	case isRoot && !p.isObject() && mask.Text(p.Text).String() == display.Safe(p.Text):
		return display.Format("account %s", mask.Text(account))
	case p.noun != "":
		return display.Format("%s %s", mask.Text(p.noun), p.Exact(mask))
	case p.Text == "*" && !p.isObject() && acts:
		return display.Lit("anyone")
	case p.Text == "*" && !p.isObject():
		return display.Lit("everything")
	case !p.isObject() || !p.Object.Module.IsRoot() || p.Object.Key != model.NoKey || slices.Contains([]string{"this", "main", "default", noun}, p.Object.Name):
		return p.Exact(mask)
	case p.Text == whoever:
		return display.Format("whoever has the %s %s", mask.Name(p.Object.Name), mask.Text(noun))
	case acts && p.Text == "" && slices.Contains([]string{"role", "user", "service account"}, noun):
		return mask.Name(p.Object.Name)
	case p.Text != "" && p.Text[0] != ' ':
		return display.Format("%s in the %s %s", mask.Text(p.Text), mask.Name(p.Object.Name), mask.Text(noun))
	}
	return display.Format("the %s %s%s", mask.Name(p.Object.Name), mask.Text(noun), mask.Text(p.Text))
}

func (d difference) whatWords() string {
	what := d.what.shown().String()
	if d.form != inbound && d.form != outbound {
		return what
	}
	ports := fmt.Sprintf(" %d-%d", d.ports.low, d.ports.high)
	switch {
	case d.ports == everyPort && what == "*":
		what, ports = "all traffic", ""
	case d.ports == everyPort && (what == "tcp" || what == "udp"):
	case d.ports == everyPort:
		ports = ""
	case d.ports.low == d.ports.high:
		ports = fmt.Sprintf(" %d", d.ports.low)
	}
	if what == "*" {
		what = "any protocol"
	}
	if d.form == outbound {
		ports += outboundMark
	}
	return what + ports
}

const outboundMark = " outbound"

// either joins the values of a clause. With a negated operator, all of them must fail to match.
func either(negated bool) string {
	if negated {
		return ", "
	}
	return " or "
}

func (d difference) conditionWords() string {
	var parts []string
	for _, c := range d.where {
		var values []string
		for _, value := range c.values {
			values = append(values, value.party.String())
		}
		switch list := strings.Join(values, either(c.negated)); {
		case c.operator == presence:
		case c.operator == "" && c.key == "condition":
			parts = append(parts, list)
		case c.operator == "":
			parts = append(parts, c.key+" is "+list)
		default:
			parts = append(parts, c.key+" "+c.operator+" "+list)
		}
	}
	return strings.Join(parts, " and ")
}

// Line is the grants that differ only in what may be done, as one sentence.
type Line struct {
	Grant
	Whats []string
}

// Lines folds grants into sentences, and keeps their order.
func Lines(grants []Grant) (lines []Line) {
	at := map[Grant]int{}
	for _, g := range grants {
		key := g
		key.What, key.Through = "", model.Instance{}
		if _, seen := at[key]; !seen {
			at[key], lines = len(lines), append(lines, Line{Grant: g})
		}
		lines[at[key]].Whats = append(lines[at[key]].Whats, g.What)
	}
	return lines
}

// Sign is + for a gain and - for a loss.
func (g Grant) Sign() display.Text {
	if g.Gained {
		return display.Lit("+")
	}
	return display.Lit("-")
}

// Words is the sentence: "worker gains `dynamodb:*` on the events table".
func (l Line) Words(mask display.Masker) display.Text { return l.Brief(mask, len(l.Whats)) }

// Brief is Words that counts the actions past the first few.
func (l Line) Brief(mask display.Masker, few int) display.Text {
	return l.sentence(mask, few, func(text display.Text) display.Text { return text }, func(text display.Text) display.Text { return display.Format("`%s`", text) })
}

// Markdown is Words for a comment. It counts the actions past the first few.
func (l Line) Markdown(mask display.Masker, few int) display.Text {
	return l.sentence(mask, few, display.Text.Markdown, display.Text.MarkdownCode)
}

func (l Line) sentence(mask display.Masker, few int, prose, code func(display.Text) display.Text) display.Text {
	var whats []display.Text
	for _, what := range l.Whats {
		if l.form == outbound {
			what = strings.TrimSuffix(what, outboundMark)
		} else if _, policy, isManaged := strings.Cut(what, ":iam::aws:policy/"); isManaged {
			what = policy
		}
		whats = append(whats, code(mask.Text(what)))
	}
	who, on, what := prose(l.Who.words(mask, true)), prose(l.On.words(mask, false)), display.Listed(whats, few)
	sentence := display.Format("%s %s %s", who, l.verb(), what)
	if l.form == outbound && l.Who == anything.party {
		who = display.Lit("anywhere")
	}
	switch {
	case l.form == actsAs || l.form == joins:
		sentence = display.Format("%s %s %s", who, l.verb(), on)
	case l.form == limit:
		sentence = display.Format("%s %s %s", on, l.verb(), what)
	case l.form == outbound:
		sentence = display.Format("%s %s %s out to %s", on, l.verb(), what, who)
	case l.form == inbound:
		sentence = display.Format("%s to %s", sentence, on)
	case !on.IsZero():
		sentence = display.Format("%s on %s", sentence, on)
	}
	if l.Condition != "" {
		sentence = display.Format("%s, if %s", sentence, prose(mask.Text(l.Condition)))
	}
	if l.Partly {
		sentence = display.Format("%s, but keeps a part of that", sentence)
	}
	if l.Drift {
		sentence = display.Format("outside Terraform: %s", sentence)
	}
	return sentence
}

func (l Line) verb() display.Text {
	sure, unsure := display.Lit("loses"), display.Lit("may lose")
	switch {
	case l.form == actsAs && l.Gained:
		sure, unsure = display.Lit("now acts as"), display.Lit("may now act as")
	case l.form == actsAs:
		sure, unsure = display.Lit("no longer acts as"), display.Lit("may no longer act as")
	case l.form == joins && l.Gained:
		sure, unsure = display.Lit("joins"), display.Lit("may join")
	case l.form == joins:
		sure, unsure = display.Lit("leaves"), display.Lit("may leave")
	case l.form == limit && l.Gained:
		sure, unsure = display.Lit("is no longer held back by"), display.Lit("may no longer be held back by")
	case l.form == limit:
		sure, unsure = display.Lit("is now held back by"), display.Lit("may now be held back by")
	case l.Deny && l.Gained:
		sure, unsure = display.Lit("is no longer denied"), display.Lit("may no longer be denied")
	case l.Deny:
		sure, unsure = display.Lit("is now denied"), display.Lit("may now be denied")
	case l.Gained:
		sure, unsure = display.Lit("gains"), display.Lit("may gain")
	}
	if l.Certain {
		return sure
	}
	return unsure
}
