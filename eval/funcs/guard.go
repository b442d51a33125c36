package funcs

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// maxSearchWork bounds a pattern's length times its text's, which is what a match can cost.
const maxSearchWork = 1 << 30

func guardSetProduct(args []cty.Value) error {
	rows, rowBytes := 1.0, float64(model.PartBytes)
	for _, arg := range args {
		if !presentAnd(arg, model.IsSequence) || arg.LengthInt() == 0 {
			return nil
		}
		rows *= float64(arg.LengthInt())
		rowBytes += weight(arg) / float64(arg.LengthInt())
	}
	if rows*rowBytes > model.MaxCollectionBytes || rows*float64(1+len(args)) > maxParts {
		return model.ErrValueSize
	}
	return nil
}

func guardIndent(args []cty.Value) error {
	spaces, _ := args[0].AsBigFloat().Float64()
	return checkBytes(spaces * float64(max(1, strings.Count(args[1].AsString(), "\n"))))
}

func guardJoin(args []cty.Value) error {
	count := 0
	for _, list := range args[1:] {
		if present(list) {
			count += list.LengthInt()
		}
	}
	return checkBytes(float64(count-1) * float64(len(args[0].AsString())))
}

func guardSplit(args []cty.Value) error {
	return checkBytes(float64(strings.Count(args[1].AsString(), args[0].AsString())) * model.PartBytes)
}

func guardParseInt(args []cty.Value) error {
	if args[0].Type() == cty.String && len(args[0].AsString()) > maxDigits {
		return model.ErrValueSize
	}
	return nil
}

func checkSearch(pattern, text string) error {
	if float64(len(pattern))*float64(len(text)) > maxSearchWork {
		return model.ErrSteps
	}
	return nil
}

func guardRegex(args []cty.Value) error { return checkSearch(args[0].AsString(), args[1].AsString()) }

func guardRegexAll(args []cty.Value) error {
	pattern, text := args[0].AsString(), args[1].AsString()
	if err := checkSearch(pattern, text); err != nil {
		return err
	}
	groups := strings.Count(pattern, "(") + 1
	if float64(len(text)+1)*float64(groups)*(model.PartBytes+1) <= model.MaxValueBytes {
		return nil
	}
	size := 0.0
	if compiled, err := regexp.Compile(pattern); err == nil { // regexall itself reports a bad pattern.
		groups = compiled.NumSubexp() + 1
		for _, match := range compiled.FindAllStringIndex(text, model.MaxValueParts/groups+1) {
			size += float64(groups) * float64(model.PartBytes+match[1]-match[0])
		}
	}
	return checkBytes(size)
}

// formatVerb captures a verb's width, precision, argument number and letter.
var formatVerb = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%[-+# 0]*(\d*)(?:\.(\d*))?(?:\[(\d+)\])?(.)`)
})

// operand is what one argument adds to a formatted string, for each verb that reads it.
type operand struct {
	bytes float64
	// hugeNumber is set for a short string such as "1e100000000", which only a numeric verb expands.
	hugeNumber bool
}

func averageOperand(values ...cty.Value) operand {
	var average operand
	for _, v := range values {
		average.bytes += weight(v) / float64(len(values))
		average.hugeNumber = average.hugeNumber || presentAnd(v, cty.String.Equals) && isHugeNumber(v.AsString())
	}
	return average
}

func isHugeNumber(text string) bool {
	if text == "" || !isNumeral(text[:1]) {
		return false
	}
	_, err := parseNumber(cty.StringVal(text), cty.Number)
	return isLimit(err)
}

func guardFormat(args []cty.Value) error {
	var operands []operand
	for _, arg := range args[1:] {
		operands = append(operands, averageOperand(arg))
	}
	return checkBytes(formattedSize(args[0].AsString(), operands))
}

func guardFormatList(args []cty.Value) error {
	rows := 1
	var operands []operand
	for _, arg := range args[1:] {
		column := []cty.Value{arg}
		if presentAnd(arg, model.IsSequence) {
			column = arg.AsValueSlice()
		}
		rows = max(rows, len(column))
		operands = append(operands, averageOperand(column...))
	}
	return checkBytes(float64(rows) * formattedSize(args[0].AsString(), operands))
}

// formattedSize estimates one formatted string.
func formattedSize(format string, operands []operand) float64 {
	size, next := float64(len(format)), 0
	for _, verb := range formatVerb().FindAllStringSubmatch(format, model.MaxValueParts) {
		width, _ := strconv.ParseFloat(verb[1], 64)
		precision, _ := strconv.ParseFloat(verb[2], 64)
		switch verb[4] {
		case "%":
			continue
		case "s", "q": // Their precision only cuts.
			precision = 0
		}
		if number, err := strconv.Atoi(verb[3]); err == nil {
			next = number - 1
		}
		size += width + precision
		if next >= 0 && next < len(operands) {
			size += operands[next].bytes
			if operands[next].hugeNumber && !strings.ContainsAny(verb[4], "sqv") {
				return math.Inf(1)
			}
		}
		next++
	}
	return size
}
