package provider

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"planwalk/model/payload"
)

// This file compares the JSON documents that arguments hold as text.

// IsDocument reports whether text is a JSON object or array.
func IsDocument(text string) bool {
	_, ok := payload.JSON(text)
	return ok
}

func compact(document any) string {
	text, _ := json.Marshal(document)
	return string(text)
}

func rewriteJSON(text string, rewrite func(any) any) string {
	if document, ok := payload.JSON(text); ok {
		return compact(rewrite(document))
	}
	return text
}

// unordered makes a sorted list of a list, or of a value that stands alone.
func unordered(value any) []any {
	list, ok := value.([]any)
	if !ok {
		return []any{value}
	}
	texts := map[string][]any{}
	for _, element := range list {
		text := compact(element)
		texts[text] = append(texts[text], element)
	}
	list = list[:0]
	for _, text := range slices.Sorted(maps.Keys(texts)) {
		list = append(list, texts[text]...)
	}
	return list
}

func objectsIn(value any) (objects []map[string]any) {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	for _, element := range list {
		if object, ok := element.(map[string]any); ok {
			objects = append(objects, object)
		}
	}
	return objects
}

// IsIAMPolicy reports whether text is a document in the language of IAM.
func IsIAMPolicy(text string) bool {
	document, _ := payload.JSON(text)
	policy, _ := document.(map[string]any)
	return policy["Statement"] != nil
}

// normalPolicy disregards order in an IAM policy, and takes "s3:*" for ["s3:*"].
func normalPolicy(document any) any {
	policy, _ := document.(map[string]any)
	if policy["Statement"] == nil {
		return document
	}
	unorderValues := func(holder any) {
		object, _ := holder.(map[string]any)
		for key, value := range object {
			object[key] = unordered(value)
		}
	}
	for _, statement := range objectsIn(policy["Statement"]) {
		for key, value := range statement {
			switch key {
			case "Action", "NotAction", "Resource", "NotResource":
				statement[key] = unordered(value)
			case "Principal", "NotPrincipal":
				unorderValues(value)
			case "Condition":
				operators, _ := value.(map[string]any)
				for _, tests := range operators {
					unorderValues(tests)
				}
			}
		}
		if statement["Sid"] == "" {
			delete(statement, "Sid")
		}
	}
	policy["Statement"] = unordered(policy["Statement"])
	return policy
}

// normalContainers writes out the defaults of ECS container definitions, and disregards the order of containers, variables
// and secrets. In awsvpc mode, a port is the same on the host unless it says otherwise.
func normalContainers(awsvpc bool) func(any) any {
	const zero = json.Number("0")
	fill := func(object map[string]any, key string, value any) {
		if object[key] == nil {
			object[key] = value
		}
	}
	return func(document any) any {
		containers := objectsIn(document)
		if _, isList := document.([]any); !isList || len(containers) == 0 || containers[0]["image"] == nil {
			return document
		}
		for _, container := range containers {
			maps.DeleteFunc(container, func(_ string, value any) bool {
				list, isList := value.([]any)
				return value == nil || isList && len(list) == 0
			})
			fill(container, "essential", true)
			fill(container, "cpu", zero)
			for _, check := range objectsIn(container["healthCheck"]) {
				fill(check, "interval", 30)
				fill(check, "retries", 3)
				fill(check, "timeout", 5)
			}
			for _, port := range objectsIn(container["portMappings"]) {
				fill(port, "protocol", "tcp")
				if fill(port, "hostPort", zero); awsvpc && port["hostPort"] == zero {
					port["hostPort"] = port["containerPort"]
				}
			}
			for _, key := range []string{"environment", "secrets"} {
				if container[key] != nil {
					container[key] = unordered(container[key])
				}
			}
		}
		return unordered(document)
	}
}

var accountRoot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^arn:[\w-]+:iam::(\d+):root$`) })

// leaves holds the values of a document under each path of keys, in a form that no provider is laxer than:
// without order, repetition or type, and without what is empty.
type leaves map[string]map[string]bool

func (l leaves) add(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			l.add(path+"/"+strings.ToLower(key), inner)
		}
	case []any:
		for _, inner := range value {
			l.add(path, inner)
		}
	case nil:
	default:
		text := accountRoot().ReplaceAllString(fmt.Sprint(value), "$1")
		if text == "" {
			return
		}
		path = strings.TrimSuffix(path, "/aws") // Principal = "*" is Principal = { AWS = "*" }.
		if l[path] == nil {
			l[path] = map[string]bool{}
		}
		l[path][strings.ToLower(Spelling("number").Apply(text))] = true
	}
}

// containerKeys are keys of a container definition that have no default. Its provider drops keys that it does not know.
var containerKeys = strings.Fields(`name image memory memoryreservation command entrypoint environment environmentfiles secrets
	portmappings mountpoints volumesfrom logconfiguration healthcheck dependson user workingdirectory ulimits dockerlabels
	linuxparameters readonlyrootfilesystem privileged stoptimeout starttimeout repositorycredentials firelensconfiguration links hostname`)

// TellsApart reports whether two documents of this kind surely differ in meaning. A key that only one has proves
// nothing in a document of an unknown kind, where it may be a default that was written out, unless plain says that it has none.
func (s Spelling) TellsApart(a, b string, plain bool) bool {
	var sides [2]leaves
	for i, text := range []string{a, b} {
		document, ok := payload.JSON(s.Apply(text))
		if !ok {
			return false
		}
		sides[i] = leaves{}
		sides[i].add("", document)
	}
	for i, side := range sides {
		for path, values := range side {
			key, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
			switch others := sides[1-i][path]; {
			case maps.Equal(values, others):
			case s == Containers && key != "essential" && key != "cpu" && !slices.Contains(containerKeys, key):
			case others != nil, plain, s == Policy:
				return true
			case s == Containers && !values["false"] && !values["0"]:
				return true
			}
		}
	}
	return false
}
