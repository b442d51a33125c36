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
		"coalescelist":    {plain: stdlib.CoalesceListFunc},
		"compact":         {plain: stdlib.CompactFunc},
		"concat":          {plain: stdlib.ConcatFunc},
		"contains":        {plain: stdlib.ContainsFunc},
		"csvdecode":       {plain: stdlib.CSVDecodeFunc},
		"element":         {plain: stdlib.ElementFunc},
		"flatten":         {plain: stdlib.FlattenFunc},
		"floor":           {plain: stdlib.FloorFunc},
		"format":          {plain: stdlib.FormatFunc},
		"formatdate":      {plain: stdlib.FormatDateFunc},
		"formatlist":      {plain: stdlib.FormatListFunc},
		"indent":          {plain: stdlib.IndentFunc},
		"join":            {plain: stdlib.JoinFunc},
		"jsondecode":      {plain: stdlib.JSONDecodeFunc},
		"jsonencode":      {plain: stdlib.JSONEncodeFunc},
		"keys":            {plain: stdlib.KeysFunc},
		"log":             {plain: stdlib.LogFunc},
		"lower":           {plain: stdlib.LowerFunc},
		"max":             {plain: stdlib.MaxFunc},
		"merge":           {plain: stdlib.MergeFunc},
		"min":             {plain: stdlib.MinFunc},
		"parseint":        {plain: stdlib.ParseIntFunc},
		"pow":             {plain: stdlib.PowFunc},
		"range":           {plain: stdlib.RangeFunc},
		"regex":           {plain: stdlib.RegexFunc},
		"regexall":        {plain: stdlib.RegexAllFunc},
		"reverse":         {plain: stdlib.ReverseListFunc},
		"setintersection": {plain: stdlib.SetIntersectionFunc},
		"setproduct":      {plain: stdlib.SetProductFunc},
		"setsubtract":     {plain: stdlib.SetSubtractFunc},
		"setunion":        {plain: stdlib.SetUnionFunc},
		"signum":          {plain: stdlib.SignumFunc},
		"slice":           {plain: stdlib.SliceFunc},
		"sort":            {plain: stdlib.SortFunc},
		"split":           {plain: stdlib.SplitFunc},
		"strrev":          {plain: stdlib.ReverseFunc},
		"substr":          {plain: stdlib.SubstrFunc},
		"timeadd":         {plain: stdlib.TimeAddFunc},
		"title":           {plain: stdlib.TitleFunc},
		"trim":            {plain: stdlib.TrimFunc},
		"trimprefix":      {plain: stdlib.TrimPrefixFunc},
		"trimspace":       {plain: stdlib.TrimSpaceFunc},
		"trimsuffix":      {plain: stdlib.TrimSuffixFunc},
		"upper":           {plain: stdlib.UpperFunc},
		"values":          {plain: stdlib.ValuesFunc},
		"zipmap":          {plain: stdlib.ZipmapFunc},
		"yamldecode":      {plain: ctyyaml.YAMLDecodeFunc},
		"yamlencode":      {plain: ctyyaml.YAMLEncodeFunc},
	}
}
