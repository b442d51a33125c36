//go:build unix

package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// planLayout says where the objects of a generated plan are, and what happens to each.
type planLayout struct {
	// perModule is the number of objects in each instance of a module. With none, they are all in the root.
	perModule int
	// cycle is repeated over the objects.
	cycle         []string
	configuration string
}

const (
	stays    = `"no-op"`
	updated  = `"update"`
	created  = `"create"`
	deleted  = `"delete"`
	replaced = `"delete","create"`
)

var (
	flatPlan = planLayout{0, []string{stays, updated, stays, updated, stays, replaced}, `{}`}
	// modularPlan has as much of a configuration as plan JSON keeps: references, and no locals.
	modularPlan = planLayout{
		2 * fleetSize, []string{stays, updated, created, stays, replaced, stays, updated, created, stays, deleted, stays, stays, stays},
		`{"module_calls":{"site":{"source":"./site","for_each_expression":{"references":["local.sites"]},` +
			`"expressions":{"size":{"references":["each.value"]}},"module":{"variables":{"size":{}},"resources":[` +
			fleetBlock(0, `"var.size"`) + `,` + fleetBlock(1, `"aws_instance.fleet0","var.size"`) + `]}}}}`,
	}
)

const fleetSize = 10

func fleetBlock(n int, references string) string {
	return fmt.Sprintf(`{"address":"aws_instance.fleet%[1]d","mode":"managed","type":"aws_instance","name":"fleet%[1]d",`+
		`"count_expression":{"references":["local.wanted"]},"expressions":{"instance_type":{"references":[%[2]s]}}}`, n, references)
}

// write writes plan JSON of about 4.5 kB a change. As in a real plan, each object is there up to four times.
// It streams, since a child process's peak memory starts from its parent's.
func (l planLayout) write(dir string, changes int) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, "plan.json"))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	list := func(from, to int, without string, entry func(n int) string) {
		comma := ""
		for n := from; n < min(to, changes); n++ {
			if l.action(n) != without {
				_, _ = out.WriteString(comma + entry(n))
				comma = ","
			}
		}
	}
	state := func(without string) {
		opening, size := `{"root_module":{"child_modules":[`, cmp.Or(l.perModule, changes)
		if l.perModule == 0 {
			opening = `{"root_module":`
		}
		for from := 0; from < changes; from, opening = from+size, "," {
			_, _ = out.WriteString(opening + `{"resources":[`)
			list(from, from+size, without, l.storedObject)
			_, _ = out.WriteString(`]}`)
		}
		if l.perModule > 0 {
			_, _ = out.WriteString(`]}`)
		}
	}
	_, _ = out.WriteString(`{"format_version":"1.2","terraform_version":"1.15.5","planned_values":`)
	state(deleted)
	_, _ = out.WriteString(`},"resource_changes":[`)
	list(0, changes, "", l.change)
	_, _ = out.WriteString(`],"prior_state":{"format_version":"1.0","values":`)
	state(created)
	_, _ = out.WriteString(`}},"configuration":{"root_module":` + l.configuration + `}}`)
	return errors.Join(out.Flush(), file.Close())
}

const secretPaths = `{"password":true,"tags":{},"disks":[{},{}]}`

func (l planLayout) action(n int) string { return l.cycle[n%len(l.cycle)] }

func (l planLayout) identity(n int) string {
	module := ""
	if l.perModule > 0 {
		module, n = fmt.Sprintf(`module.site[\"s%d\"].`, n/l.perModule), n%l.perModule
	}
	return fmt.Sprintf(`"address":"%[1]saws_instance.fleet%[2]d[%[3]d]","mode":"managed","type":"aws_instance","name":"fleet%[2]d","index":%[3]d,"provider_name":"hashicorp/aws"`,
		module, n/fleetSize, n%fleetSize)
}

func (l planLayout) storedObject(n int) string {
	return fmt.Sprintf(`{%s,"schema_version":1,"values":%s,"sensitive_values":%s}`, l.identity(n), attributes(n, "small"), secretPaths)
}

func (l planLayout) change(n int) string {
	before, after, rest := attributes(n, "small"), attributes(n, "large"), ""
	switch l.action(n) {
	case stays:
		after = before
	case created:
		before = "null"
	case deleted:
		after = "null"
	case replaced:
		rest = `,"replace_paths":[["instance_type"]]`
	}
	return fmt.Sprintf(`{%s,"change":{"actions":[%s],"before":%s,"after":%s,"after_unknown":{},"before_sensitive":%[5]s,"after_sensitive":%[5]s%[6]s}}`,
		l.identity(n), l.action(n), before, after, secretPaths, rest)
}

func attributes(n int, size string) string {
	id := fmt.Sprintf("%017x", uint64(n+1)*0x9e3779b97f4a7c15)
	disk := `{"device":"/dev/sdb","encrypted":true,"gigabytes":80,"id":"vol-` + id + `","iops":3000,"kind":"gp3"}`
	return strings.ReplaceAll(`{"ami":"ami-ID","arn":"arn:aws:ec2:eu-west-1:000000000000:instance/i-ID","disks":[`+disk+`,`+disk+`],`+
		`"groups":["sg-aID","sg-bID"],"host":null,"id":"i-ID","instance_type":"`+size+`","monitoring":false,"password":"pID",`+
		`"policy":"{\"Statement\":[{\"Action\":[\"sqs:SendMessage\"],\"Effect\":\"Allow\",\"Resource\":\"arn:aws:sqs:::ID\"}]}",`+
		`"private_dns":"ip-ID.eu-west-1.compute.internal","subnet_id":"subnet-ID","zone":"eu-west-1a",`+
		`"tags":{"Name":"fleet-ID","cost centre":"4410","stage":"live","team":"Ærø"},"tags_all":{"Name":"fleet-ID","cost centre":"4410","stage":"live","team":"Ærø"}}`, "ID", id)
}
