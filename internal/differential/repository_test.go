package differential

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
)

// This file generates repositories of several stacks, and edits of them.

// estate is a repository, and the runs that apply it, in order.
type estate struct {
	*rand.Rand
	files map[string]string
	runs  []deployment
}

// deployment is one run of an engine. planwalk is told nothing of it.
type deployment struct {
	dir, workspace string
	args           []string
}

// knob matches what an edit may turn. Each has a value of its own.
var knob = regexp.MustCompile(`\bk\d+\b|\b(true|false)\b`)

func (e *estate) add(name, text string) {
	for strings.Contains(text, "KNOB") {
		text = strings.Replace(text, "KNOB", fmt.Sprintf("k%d", e.IntN(1_000_000)), 1)
	}
	e.files[name] += text + "\n"
}

// use adds a resource, on one line, that depends on a text in one of the ways that it can.
func (e *estate) use(dir, text string) {
	body := []string{"input = %s", "triggers_replace = %s", "for_each = toset([%s])", "count = parseint(substr(md5(%s), 0, 1), 16) %% 3"}[e.IntN(4)]
	e.add(path.Join(dir, "main.tf"), fmt.Sprintf(`resource "terraform_data" "r%d" { %s }`, e.IntN(1_000_000), fmt.Sprintf(body, text)))
}

func generateEstate(seed int) *estate {
	e := &estate{Rand: rand.New(rand.NewPCG(uint64(seed), 21)), files: map[string]string{}}
	e.add("README.md", "KNOB")
	e.add("shared/settings.json", `{"size": "KNOB"}`)
	e.add("modules/part/main.tf", "variable \"name\" {}\noutput \"label\" { value = \"${var.name}-KNOB\" }")
	e.add("modules/part/part.txt", "KNOB")
	e.use("modules/part", `"${var.name}-${file("${path.module}/part.txt")}"`)
	e.add("modules/spare/main.tf", `variable "name" { default = "KNOB" }`)
	dirs := []string{"net", "live/app"}
	if e.IntN(3) == 0 {
		dirs = append(dirs, ".")
	}
	for i, dir := range dirs {
		e.stack(dir, i > 0)
	}
	return e
}

func (e *estate) stack(dir string, mayRead bool) {
	in := func(name string) string { return path.Join(dir, name) }
	top := map[string]string{".": ".", "net": "..", "live/app": "../.."}[dir]
	main, env := in("main.tf"), `"a"`
	e.add(main, `output "id" { value = "KNOB" }`)
	e.use(dir, `"KNOB"`)
	switch way := e.IntN(5); {
	case dir == "net" || way == 0:
		e.runs = append(e.runs, deployment{dir: dir})
	case way == 1:
		env = "var.env"
		e.add(main, "variable \"env\" {}\nvariable \"size\" { default = \"KNOB\" }")
		e.use(dir, "var.size")
		e.add(in("env/a.tfvars"), `env = "a"`)
		e.add(in("env/b.tfvars"), "env = \"b\"\nsize = \"KNOB\"")
		e.runs = append(e.runs, deployment{dir, "a", []string{"-var-file=env/a.tfvars"}}, deployment{dir, "b", []string{"-var-file=env/b.tfvars"}})
	case way == 2:
		env = "terraform.workspace"
		e.runs = append(e.runs, deployment{dir: dir, workspace: "b"})
	default:
		env = "var.env"
		if e.add(main, `variable "env" {}`); way == 3 {
			e.add(main, "terraform {\n  backend \"local\" {}\n}")
		}
		e.runs = append(e.runs, deployment{dir: dir, args: []string{"-var=env=b"}})
	}
	features := []func(){
		func() { e.use(dir, env+` == "b" ? "KNOB" : "KNOB"`) },
		func() { e.use(dir, `lookup({ a = "KNOB", b = "KNOB" }, `+env+`, "KNOB")`) },
		func() {
			e.add(main, `resource "terraform_data" "optional" { count = `+env+` == "b" && true ? 1 : 0 }`)
		},
		func() {
			e.add(main, fmt.Sprintf("module \"part\" {\n  source = \"%s/modules/part\"\n  name = \"KNOB\"\n}", top))
			e.use(dir, "module.part.label")
		},
		func() { e.use(dir, `jsondecode(file("${path.module}/`+top+`/shared/settings.json")).size`) },
		func() {
			e.add(in("conf/a.txt"), "KNOB")
			e.add(in("conf/b.txt"), "KNOB")
			e.use(dir, `file("${path.module}/conf/${`+env+`}.txt")`)
		},
		func() {
			e.add(in("boot.tftpl"), "${env} KNOB")
			e.use(dir, `templatefile("boot.tftpl", { env = `+env+` })`)
		},
		func() {
			e.add(in("rules/a/one.txt"), "KNOB")
			e.add(in("rules/b/one.txt"), "KNOB")
			e.add(in("rules/b/two.txt"), "KNOB")
			e.use(dir, `join(",", fileset("rules/${`+env+`}", "*.txt"))`)
		},
		func() {
			e.add(in("fragments/piece.tf"), `# KNOB`)
			e.use(dir, `filemd5("fragments/piece.tf")`)
		},
		func() {
			e.add(main, `variable "tier" { default = "KNOB" }`)
			e.add(in("tier.auto.tfvars"), `tier = "KNOB"`)
			e.use(dir, "var.tier")
		},
	}
	for _, i := range e.Perm(len(features))[:4] {
		features[i]()
	}
	if mayRead && e.IntN(2) == 0 {
		e.add(main, fmt.Sprintf("data \"terraform_remote_state\" \"net\" {\n  backend = \"local\"\n  config = { path = \"%s/net/terraform.tfstate\" }\n}", top))
		e.use(dir, "data.terraform_remote_state.net.outputs.id")
	}
}

// edit gives the files with one edit made, and says what that is.
func (e *estate) edit() (files map[string]string, about string) {
	files = maps.Clone(e.files)
	names := slices.Sorted(maps.Keys(files))
	for {
		name := names[e.IntN(len(names))]
		if e.IntN(3) == 0 {
			name = path.Join(e.runs[e.IntN(len(e.runs))].dir, "main.tf")
		}
		text, way := files[name], e.IntN(10)
		knobs, resources := knob.FindAllStringIndex(text, -1), regexp.MustCompile(`(?m)^resource .*\n`).FindAllStringIndex(text, -1)
		switch isData := path.Ext(name) == ".txt" || strings.HasSuffix(name, ".auto.tfvars"); {
		case way < 6 && knobs != nil:
			at := knobs[e.IntN(len(knobs))]
			old, turned := text[at[0]:at[1]], "false"
			if old != "true" {
				turned = fmt.Sprintf("k%d", e.IntN(1_000_000))
			}
			files[name] = text[:at[0]] + turned + text[at[1]:]
			return files, fmt.Sprintf("%s becomes %s in %s", old, turned, name)
		case way == 6 && resources != nil:
			at := resources[e.IntN(len(resources))]
			files[name] = text[:at[0]] + text[at[1]:]
			return files, fmt.Sprintf("%s loses %s", name, text[at[0]:at[1]])
		case way == 7 && isData:
			delete(files, name)
			return files, name + " is removed"
		case way == 8 && path.Ext(name) == ".txt":
			files[path.Join(path.Dir(name), "more.txt")] = text
			return files, "more.txt is added beside " + name
		case way == 8 && resources != nil:
			files[path.Join(path.Dir(name), "more.tf")] = `resource "terraform_data" "more" {}`
			return files, "more.tf is added beside " + name
		case way == 9 && path.Ext(name) == ".tf":
			files[name] = "# A comment.\n" + text
			return files, name + " gains a comment"
		}
	}
}
