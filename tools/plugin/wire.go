package plugin

import (
	"errors"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protocol buffer. Probing needs so few fields of the plugin protocol that it addresses
// them by number.
type message []byte

func (m message) with(field protowire.Number, content []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), content)
}

// withValues appends values as consecutive DynamicValue fields.
func (m message) withValues(first protowire.Number, ty cty.Type, values ...cty.Value) (message, error) {
	for i, value := range values {
		packed, err := msgpack.Marshal(value, ty)
		if err != nil {
			return nil, err
		}
		m = m.with(first+protowire.Number(i), message{}.with(1, packed))
	}
	return m, nil
}

// all lists the contents of every occurrence of a field.
func (m message) all(field protowire.Number) []message {
	var found []message
	for len(m) > 0 {
		number, kind, size := protowire.ConsumeField(m)
		if size < 0 {
			break
		}
		if number == field {
			content := m[protowire.SizeTag(number):size]
			if kind == protowire.BytesType {
				content, _ = protowire.ConsumeBytes(content)
			}
			found = append(found, content)
		}
		m = m[size:]
	}
	return found
}

func (m message) get(field protowire.Number) message {
	if found := m.all(field); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (m message) integer(field protowire.Number) uint64 {
	n, _ := protowire.ConsumeVarint(m.get(field))
	return n
}

// attributePath reads an AttributePath as dotted names, without its keys and indexes.
func (m message) attributePath() string {
	var names []string
	for _, step := range m.all(1) {
		if name := step.get(1); name != nil {
			names = append(names, string(name))
		}
	}
	return strings.Join(names, ".")
}

// Objection is an error diagnostic from a provider.
type Objection struct{ Path, Text string }

func (o Objection) Error() string { return o.Path + ": " + o.Text }

func (m message) objections(field protowire.Number) []Objection {
	const severityError = 1
	var found []Objection
	for _, d := range m.all(field) {
		if d.integer(1) == severityError {
			found = append(found, Objection{d.get(4).attributePath(), string(d.get(2)) + ": " + string(d.get(3))})
		}
	}
	return found
}

func (m message) failure(field protowire.Number) (err error) {
	for _, o := range m.objections(field) {
		err = errors.Join(err, o)
	}
	return err
}

// fullPath reads an AttributePath with its keys and indexes.
func (m message) fullPath() (path cty.Path) {
	for _, step := range m.all(1) {
		switch {
		case step.get(1) != nil:
			path = path.GetAttr(string(step.get(1)))
		case step.get(2) != nil:
			path = path.IndexString(string(step.get(2)))
		default:
			path = path.IndexInt(int(step.integer(3)))
		}
	}
	return path
}
