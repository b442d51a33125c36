package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// respellings are other ways to write a value, which a provider may take for the same.
func respellings(value any) (others []any) {
	switch value := value.(type) {
	case []any:
		if len(value) > 1 {
			others = append(others, reversed(value))
		}
		if len(value) > 0 {
			for _, first := range respellings(value[0]) {
				others = append(others, slices.Concat([]any{first}, value[1:]))
			}
		}
	case string:
		if document := parseDocument(value); document != nil {
			return respelledDocuments(value)
		}
		return respelledTexts(value)
	}
	return others
}

func respelledTexts(text string) []any {
	recased := strings.ToUpper(text)
	if recased == text {
		recased = strings.ToLower(text)
	}
	others := []any{recased}
	last := text[strings.LastIndexAny(text, "/:")+1:]
	_, notNumber := strconv.ParseFloat(text, 64)
	switch duration, notDuration := time.ParseDuration(text); {
	case strings.Contains(text, " "):
		others = append(others, text+"\n")
	case notNumber == nil:
		others = append(others, text+".0")
	case notDuration == nil:
		others = append(others, strconv.Itoa(int(duration.Seconds()))+"s", duration.String())
	case last != text && last != "":
		others = append(others, last)
	case strings.HasSuffix(text, "."):
		others = append(others, strings.TrimSuffix(text, "."), strings.TrimSuffix(recased, "."))
	case strings.Contains(text, "."):
		others = append(others, text+".", recased+".")
	}
	if number, ok := map[string]string{"tcp": "6", "udp": "17", "-1": "all"}[strings.ToLower(text)]; ok {
		others = append(others, number)
	}
	return others
}

func parseDocument(text string) (document any) {
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		_ = json.Unmarshal([]byte(text), &document)
	}
	return document
}

func compactJSON(document any) string {
	text, _ := json.Marshal(document)
	return string(text)
}

// respelledDocuments lay a document out anew, turn its lists round, and write out what IAM and ECS take for granted.
func respelledDocuments(text string) []any {
	indented, _ := json.MarshalIndent(parseDocument(text), "", "  ")
	others := []any{string(indented)}
	for _, rewrite := range []func(key string, value any) any{
		func(_ string, value any) any {
			if list, ok := value.([]any); ok {
				return reversed(list)
			}
			return value
		},
		func(key string, value any) any {
			if _, alone := value.(string); alone && (key == "Action" || key == "Resource" || key == "Service") {
				return []any{value}
			}
			return value
		},
		func(_ string, value any) any {
			if container, ok := value.(map[string]any); ok && container["image"] != nil {
				spelled := map[string]any{"essential": true, "cpu": 0, "mountPoints": []any{}}
				maps.Copy(spelled, container)
				return spelled
			}
			return value
		},
	} {
		if rewritten := compactJSON(rewriteAll("", parseDocument(text), rewrite)); rewritten != compactJSON(parseDocument(text)) {
			others = append(others, rewritten)
		}
	}
	return others
}

func rewriteAll(key string, value any, rewrite func(key string, value any) any) any {
	switch holder := value.(type) {
	case map[string]any:
		for name, member := range holder {
			holder[name] = rewriteAll(name, member, rewrite)
		}
	case []any:
		for i, element := range holder {
			holder[i] = rewriteAll("", element, rewrite)
		}
	}
	return rewrite(key, value)
}

// documentVariations give a JSON object one key more.
func documentVariations(text string) []any {
	object, ok := parseDocument(text).(map[string]any)
	if !ok || object["Statement"] != nil {
		return nil
	}
	object["extra"] = []any{"x"}
	return []any{compactJSON(object)}
}
