//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"
)

// writePlan writes plan JSON of about 4.5 kB a change. As in a real plan, each object is there up to four times.
// It streams, since a child process's peak memory starts from its parent's.
func writePlan(name string, changes int) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	list := func(opening string, entry func(n int) string, closing string) {
		_, _ = out.WriteString(opening)
		for n := range changes {
			if n > 0 {
				_ = out.WriteByte(',')
			}
			_, _ = out.WriteString(entry(n))
		}
		_, _ = out.WriteString(closing)
	}
	list(`{"format_version":"1.2","terraform_version":"1.15.5","planned_values":{"root_module":{"resources":[`, storedObject, `]}},`)
	list(`"resource_changes":[`, change, `],`)
	list(`"prior_state":{"format_version":"1.0","values":{"root_module":{"resources":[`, storedObject, `]}}},"configuration":{"root_module":{}}}`)
	return errors.Join(out.Flush(), file.Close())
}

const secretPaths = `{"password":true,"tags":{},"disks":[{},{}]}`

func identity(n int) string {
	return fmt.Sprintf(`"address":"aws_instance.fleet%[1]d[%[2]d]","mode":"managed","type":"aws_instance","name":"fleet%[1]d","index":%[2]d,"provider_name":"hashicorp/aws"`, n/20, n%20)
}

func storedObject(n int) string {
	return fmt.Sprintf(`{%s,"schema_version":1,"values":%s,"sensitive_values":%s}`, identity(n), attributes(n, "small"), secretPaths)
}

func change(n int) string {
	actions, size := `"no-op"`, "small"
	if n%2 == 1 {
		actions, size = []string{`"update"`, `"update"`, `"delete","create"`}[n%3], "large"
	}
	return fmt.Sprintf(`{%s,"change":{"actions":[%s],"before":%s,"after":%s,"after_unknown":{},"before_sensitive":%[5]s,"after_sensitive":%[5]s}}`,
		identity(n), actions, attributes(n, "small"), attributes(n, size), secretPaths)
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
