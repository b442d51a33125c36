// Package assets holds the demos and lessons that are built into the binary.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed demos
var demos embed.FS

// Demos lists the built-in examples, the default first. Each is a plan that real Terraform made.
var Demos = []struct{ Name, About string }{
	{"cluster", "a new image replaces three nodes, and their provisioners run again"},
	{"shift", "one name leaves a list, and count replaces the queues after it"},
	{"chain", "one variable reaches five resources through locals and a module"},
	{"network", "one CIDR takes down a network and all that sits in it"},
	{"lifecycle", "create_before_destroy spreads to dependencies"},
	{"google", "a first apply: count, for_each, aliases and depends_on"},
	{"cloudinit", "one more package, inside a gzipped cloud-init document"},
}

// Demo is the folder of one example.
func Demo(name string) fs.FS {
	folder, _ := fs.Sub(demos, "demos/"+name)
	return folder
}

// StacksDemo is the example that is a whole repository. It has no plan: before/ and after/ give a prediction.
var StacksDemo = struct{ Name, About string }{"repository", "six stacks: one line in the network loses a volume in the next, and reaches a third"}

// DemoIntro says, in a line that fits 80 columns, what an example shows and which key to press first.
func DemoIntro(name string) string {
	return map[string]string{
		"cluster":    "A new image replaces three nodes. Press enter to see the line that does it.",
		"shift":      "One name leaves a list, and count shifts the rest. Press 4 to see them slide.",
		"chain":      "One variable changes five resources. Press 2 to follow it through a module.",
		"network":    "One CIDR takes down a network. Press d to list all that depends on it.",
		"lifecycle":  "create_before_destroy spreads to dependencies. Press 5 to see the order.",
		"google":     "A first apply, with count and depends_on. Press 3 to see its graph.",
		"cloudinit":  "One more package, in gzipped cloud-init. Press 7 to see it rendered.",
		"repository": "One line in the network loses a volume in the next stack. Press j to follow.",
	}[name]
}
