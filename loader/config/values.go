package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Assignment gives a root variable a value.
type Assignment struct {
	Name string
	// Value is set for an entry of a variable file. Otherwise the value is Raw text, which is
	// taken as it stands for a variable of a primitive type and parsed for any other.
	Value Expression
	Raw   string
	// Origin says where it came from: a file's name, "--var", "TF_VAR_name".
	Origin string
	Range  hcl.Range
}

// readValueFiles reads the variable files that Terraform loads unasked.
func (l *loading) readValueFiles() {
	entries, _ := l.Files.ReadDir(".")
	var standard, automatic []string
	for _, entry := range entries {
		switch name := strings.TrimSuffix(entry.Name(), ".json"); {
		case name == "terraform.tfvars":
			standard = append(standard, entry.Name())
		case strings.HasSuffix(name, ".auto.tfvars"):
			automatic = append(automatic, entry.Name())
		}
	}
	for _, name := range append(standard, automatic...) {
		if text, ok := l.read(name); ok {
			l.Values = append(l.Values, l.ReadValues(l.Files.Origin(name), text)...)
		}
	}
}

// ReadValues parses a variable file, and adds its text and its faults to the configuration's.
func (c *Config) ReadValues(name string, text []byte) []Assignment {
	body := c.parse(name, text, valuesLayout)
	for _, block := range body.Blocks {
		c.fail(block.Range, "Block in a variable file", "A variable file only assigns values, as in name = value.")
	}
	var assignments []Assignment
	for _, attribute := range body.Attributes {
		if !c.isConstant(attribute.Value, "A variable file holds constants. Text needs quotes.") {
			continue
		}
		assignments = append(assignments, Assignment{Name: attribute.Name, Value: attribute.Value, Origin: name, Range: attribute.Range})
	}
	return assignments
}

// ParseValues reads a variable file that is no part of a configuration. It gives nothing for one with a fault.
func ParseValues(name string, text []byte) []Assignment {
	scratch := &Config{Sources: map[string][]byte{}}
	if values := scratch.ReadValues(name, text); !scratch.Diagnostics.HasErrors() {
		return values
	}
	return nil
}

// FromEnvironment reports whether the value came from a TF_VAR_ variable.
func (a Assignment) FromEnvironment() bool { return strings.HasPrefix(a.Origin, "TF_VAR_") }
