package funcs

import (
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// libraryFunctions are those for which cty's behaviour is Terraform's.
func libraryFunctions() catalog {
	return catalog{
		"abs":             {plain: stdlib.AbsoluteFunc},
		"ceil":            {plain: stdlib.CeilFunc},
		"chomp":           {plain: stdlib.ChompFunc},
		"chunklist":       {plain: stdlib.ChunklistFunc},
		"coalescelist":    {plain: stdlib.CoalesceListFunc, adapt: typeNullLists},
		"compact":         {plain: stdlib.CompactFunc},
		"concat":          {plain: stdlib.ConcatFunc, fast: fastConcat},
		"contains":        {plain: stdlib.ContainsFunc, fast: fastContains, adapt: refuseNullValue},
		"csvdecode":       remembering(builtin{plain: stdlib.CSVDecodeFunc, guard: guardCSV}),
		"element":         {plain: stdlib.ElementFunc, fast: fastElement},
		"flatten":         {plain: stdlib.FlattenFunc, fast: fastFlatten, adapt: exposeUnknownLists},
		"floor":           {plain: stdlib.FloorFunc},
		"format":          {plain: stdlib.FormatFunc, guard: guardFormat},
		"formatdate":      {plain: stdlib.FormatDateFunc},
		"formatlist":      {plain: stdlib.FormatListFunc, guard: guardFormatList},
		"indent":          {plain: stdlib.IndentFunc, guard: guardIndent},
		"join":            {plain: stdlib.JoinFunc, guard: guardJoin},
		"jsondecode":      remembering(builtin{plain: stdlib.JSONDecodeFunc, fast: fastJSONDecode, guard: guardJSON}),
		"jsonencode":      {plain: stdlib.JSONEncodeFunc},
		"keys":            {plain: stdlib.KeysFunc, fast: fastKeys},
		"log":             {plain: stdlib.LogFunc},
		"lower":           {plain: stdlib.LowerFunc},
		"max":             {plain: stdlib.MaxFunc},
		"merge":           {plain: stdlib.MergeFunc, fast: fastMerge},
		"min":             {plain: stdlib.MinFunc},
		"parseint":        {plain: stdlib.ParseIntFunc, guard: guardParseInt},
		"pow":             {plain: stdlib.PowFunc},
		"range":           {plain: stdlib.RangeFunc},
		"regex":           {plain: stdlib.RegexFunc, guard: guardRegex},
		"regexall":        {plain: stdlib.RegexAllFunc, guard: guardRegexAll},
		"reverse":         {plain: stdlib.ReverseListFunc},
		"setintersection": {plain: stdlib.SetIntersectionFunc, adapt: unifySets},
		"setproduct":      {plain: stdlib.SetProductFunc, adapt: tuplesToLists, guard: guardSetProduct},
		"setsubtract":     {plain: stdlib.SetSubtractFunc, adapt: unifySets},
		"setunion":        {plain: stdlib.SetUnionFunc, adapt: unifySets},
		"signum":          {plain: stdlib.SignumFunc, guard: requireInteger},
		"slice":           {plain: stdlib.SliceFunc},
		"sort":            {plain: stdlib.SortFunc},
		"split":           {plain: stdlib.SplitFunc, guard: guardSplit},
		"strrev":          {plain: stdlib.ReverseFunc},
		"substr":          {plain: stdlib.SubstrFunc},
		"timeadd":         {plain: stdlib.TimeAddFunc},
		"title":           {plain: stdlib.TitleFunc},
		"trim":            {plain: stdlib.TrimFunc},
		"trimprefix":      {plain: stdlib.TrimPrefixFunc},
		"trimspace":       {plain: stdlib.TrimSpaceFunc},
		"trimsuffix":      {plain: stdlib.TrimSuffixFunc},
		"upper":           {plain: stdlib.UpperFunc},
		"values":          {plain: stdlib.ValuesFunc, fast: fastValues},
		"zipmap":          {plain: stdlib.ZipmapFunc},
		"yamldecode":      remembering(builtin{plain: ctyyaml.YAMLDecodeFunc, guard: guardYAML}),
		"yamlencode":      {plain: ctyyaml.YAMLEncodeFunc},
	}
}
