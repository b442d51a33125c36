package model

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// MaxAddressBytes is the longest address that is read.
const MaxAddressBytes = 64 << 10

var errAddressForm = errors.New(`expected an address such as aws_instance.web[0] or module.app["eu"]`)

// ParseTarget reads the address of a module, a resource or an instance.
func ParseTarget(text string) (Target, error) {
	path, err := parsePath(text, make([]addressStep, 0, 8))
	if err != nil {
		return Target{}, fmt.Errorf("%.200q is not an address: %w", text, err)
	}
	target, err := targetOf(path)
	if err != nil {
		return Target{}, fmt.Errorf("%.200q is not an address: %w", text, err)
	}
	return target, nil
}

// ParseInstance reads the address of a resource instance.
func ParseInstance(text string) (Instance, error) {
	target, err := ParseTarget(text)
	if err == nil && target.IsModule {
		err = fmt.Errorf("%q is a module, not a resource", text)
	}
	return target.Instance, err
}

// ParseModule reads the address of a module instance. Empty text is the root.
func ParseModule(text string) (Module, error) {
	if text == "" {
		return Root, nil
	}
	target, err := ParseTarget(text)
	if err == nil && !target.IsModule {
		err = fmt.Errorf("%q is a resource, not a module", text)
	}
	return target.Module, err
}

// TargetOf reads an address that HCL has already parsed.
func TargetOf(traversal hcl.Traversal) (Target, error) {
	steps, err := stepsOf(traversal)
	if err != nil {
		return Target{}, err
	}
	return targetOf(steps)
}

// addressStep is a name and the key that follows it, if any.
type addressStep struct {
	name string
	key  Key
}

func parsePath(text string, room []addressStep) ([]addressStep, error) {
	if len(text) > MaxAddressBytes {
		return nil, &LimitError{fmt.Sprintf("%d KiB an address", MaxAddressBytes>>10)}
	}
	if steps, ok := scanPlainPath(text, room); ok {
		return steps, nil
	}
	return parseAnyPath(text)
}

// scanPlainPath reads an address in ASCII with no spaces or escapes. Nearly all are, and HCL's lexer is many times slower.
func scanPlainPath(text string, steps []addressStep) ([]addressStep, bool) {
	for more := true; more; {
		end := 0
		for end < len(text) && isNameByte(text[end], end == 0) {
			end++
		}
		key, rest, ok := scanPlainKey(text[end:])
		if end == 0 || !ok {
			return nil, false
		}
		steps = append(steps, addressStep{text[:end], key})
		text, more = strings.CutPrefix(rest, ".")
	}
	return steps, text == ""
}

func isNameByte(c byte, first bool) bool {
	return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || !first && (c == '-' || '0' <= c && c <= '9')
}

func scanPlainKey(text string) (key Key, rest string, ok bool) {
	if quoted, found := strings.CutPrefix(text, `["`); found {
		name, rest, closed := strings.Cut(quoted, `"]`)
		special := func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '$' || r == '%' }
		return StringKey(name), rest, closed && !strings.ContainsFunc(name, special)
	}
	if bracketed, found := strings.CutPrefix(text, "["); found {
		digits, rest, closed := strings.Cut(bracketed, "]")
		index, err := strconv.ParseUint(digits, 10, 31)
		return IntKey(int(index)), rest, closed && err == nil
	}
	return NoKey, text, true
}

func parseAnyPath(text string) ([]addressStep, error) {
	traversal, diags := hclsyntax.ParseTraversalPartial([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, errAddressForm
	}
	return stepsOf(traversal)
}

func stepsOf(traversal hcl.Traversal) ([]addressStep, error) {
	var steps []addressStep
	for _, step := range traversal {
		key, isKey := AnyKey, true
		switch step := step.(type) {
		case hcl.TraverseRoot:
			steps = append(steps, addressStep{name: step.Name})
			continue
		case hcl.TraverseAttr:
			steps = append(steps, addressStep{name: step.Name})
			continue
		case hcl.TraverseIndex:
			key, isKey = KeyOf(step.Key)
		}
		if !isKey || len(steps) == 0 || steps[len(steps)-1].key != NoKey {
			return nil, errAddressForm
		}
		steps[len(steps)-1].key = key
	}
	return steps, nil
}

func targetOf(steps []addressStep) (Target, error) {
	var target Target
	if len(steps) > 2*MaxModuleDepth+3 {
		return target, &LimitError{fmt.Sprintf("modules %d deep", MaxModuleDepth)}
	}
	for len(steps) >= 2 && steps[0] == (addressStep{name: "module"}) {
		target.Module = target.Module.Child(steps[1].name, steps[1].key)
		steps = steps[2:]
	}
	if len(steps) == 0 && !target.Module.IsRoot() {
		target.IsModule = true
		return target, nil
	}
	if len(steps) == 3 && steps[0].key == NoKey {
		mode, known := map[string]Mode{"resource": Managed, "data": Data, "ephemeral": Ephemeral}[steps[0].name]
		if known {
			target.Mode, steps = mode, steps[1:]
		}
	}
	if len(steps) != 2 || steps[0].key != NoKey {
		return Target{}, errAddressForm
	}
	target.Type, target.Name, target.Key = steps[0].name, steps[1].name, steps[1].key
	return target, nil
}
