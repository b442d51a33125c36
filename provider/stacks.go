package provider

import (
	"slices"
	"strings"
)

// StateReader is a data source that reads the outputs of another stack.
type StateReader struct {
	// All is the attribute that holds every output, and Public the one, if any, that leaves the sensitive ones out.
	All, Public string
	// ByWorkspace says that it names an organization and a workspace of HCP Terraform, where the other names a backend.
	ByWorkspace bool
}

// RemoteState is the built-in data source, and also what the pg backend calls its schema by default.
const RemoteState = "terraform_remote_state"

var stateReaders = map[string]StateReader{
	RemoteState:   {All: "outputs"},
	"tfe_outputs": {All: "values", Public: "nonsensitive_values", ByWorkspace: true},
}

// ReadsState reports whether a type of data source reads another stack's outputs.
func ReadsState(dataType string) (StateReader, bool) {
	reader, reads := stateReaders[dataType]
	return reader, reads
}

// MayDecideID reports whether an object's id may be made from an argument, so that a replacement which keeps the argument keeps the id.
// In AWS, an argument that ends in _id refers to another object. Elsewhere it is often the object's own name, as account_id is.
func MayDecideID(resourceType, argument string) bool {
	return slices.Contains([]string{"name", "bucket", "identifier", "family"}, argument) ||
		strings.HasSuffix(argument, "_name") || strings.HasSuffix(argument, "_identifier") ||
		strings.HasSuffix(argument, "_id") && (!strings.HasPrefix(resourceType, "aws_") || argument == "cluster_id" || argument == "replication_group_id")
}

// FileArguments name the files and folders that a provider reads for itself while it plans.
var FileArguments = []string{"source_dir", "source_file", "filename"}
