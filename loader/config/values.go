package config

import "github.com/hashicorp/hcl/v2"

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
