package display

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

type attributes = map[string]cty.Value

var (
	str     = cty.StringVal
	obj     = cty.ObjectVal
	num     = cty.MustParseNumberVal
	unknown = cty.DynamicVal
)

func list(elements ...cty.Value) cty.Value { return cty.TupleVal(elements) }

func hide(value cty.Value) cty.Value { return value.Mark(model.Sensitive) }

func TestValue(t *testing.T) {
	mixed := obj(attributes{
		"b": list(cty.True, unknown, model.Null), "a b": hide(list(str("x"))), "id": unknown, model.OpenAttribute: unknown,
	})
	check(t, []example{
		{Value(mixed), `{ "a b" = (sensitive), b = [true, (known after apply), null], id = (known after apply) }`},
		{string(JSON(mixed)), `{"a b":"(sensitive)","b":[true,null,null]}`},
		{string(JSON(str("\"\\\x1b\x7f\u009b\u202e\n<é"))), `"\"\\\u001b\u007f\u009b\u202e\n<é"`},
		{string(JSON(list(cty.PositiveInfinity, num("-0.1")))), `["+Inf",-0.1]`},
		{Value(list(list(), obj(nil), str("${a}\a"))), `[[], {}, "$${a}\u0007"]`},
		{Value(num("123456789012345678901234567890.5")), "123456789012345678901234567890.5"},
		{Value(num("-2.5e99999999")), "-2.5e+99999999"},
		{Short(str(strings.Repeat("日", 1<<16)), 6), `"日日…`},
		{Short(mixed, 8), `{ "a b"…`},
		{Short(str("ab"), 4), `"ab"`},
		{
			joined(Lines(obj(attributes{"a": list(num("1"), num("2")), "b": list(obj(attributes{"s": str("x\n\ty\n")})), "c": hide(str("x\n"))}))),
			"{\n  a = [1, 2]\n  b = [\n    {\n      s = <<-EOT\n        x\n            y\n      EOT\n    },\n  ]\n  c = (sensitive)\n}",
		},
	})
}

func TestPair(t *testing.T) {
	both := func(before, after cty.Value) string {
		left, right := Pair(before, after, 12)
		return left + " " + right
	}
	long := strings.Repeat("x", 30)
	check(t, []example{
		{both(str("a"), unknown), `"a" (known …`},
		{both(str("a"+long), str("b"+long)), `"axxxxxxxxx… "bxxxxxxxxx…`},
		{both(str(long+"a"), str(long+"b")), `…xxxxxxxxxa" …xxxxxxxxxb"`},
		{both(str(long+"a"+long), str(long+"b"+long)), `…xxxaxxxxxx… …xxxbxxxxxx…`},
		{both(str("日本語日本語一"), str("日本語日本語二")), `…語日本語一" …語日本語二"`},
		{both(str("old"), hide(str("new"))), "(sensitive) (sensitive)"},
	})
}
