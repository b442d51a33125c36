package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/payload"
)

func setOf(texts ...string) *Set {
	set := New()
	set.Add(texts...)
	return set
}

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func cloudInit(text string) string {
	return payload.CloudInit([]payload.Part{{Content: text}}, payload.Options{Gzip: true, Base64: true})
}

func wrap(text string, width int) string {
	if len(text) <= width {
		return text
	}
	return text[:width] + "\r\n" + wrap(text[width:], width)
}

func TestEveryPairOfEncodings(t *testing.T) {
	const password = "p@ss \"wörd\"+<?>/${x}\\😀%41"
	encodings := map[string]func(string) string{
		"clear":      func(s string) string { return s },
		"base64":     encode,
		"base64 URL": func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) },
		"wrapped":    func(s string) string { return wrap(encode(s), 32) },
		"cloud-init": cloudInit,
		"hex":        func(s string) string { return hex.EncodeToString([]byte(s)) },
		"query":      url.QueryEscape,
		"path":       url.PathEscape,
		"JSON":       func(s string) string { out, _ := json.Marshal(s); return string(out) },
		"ASCII":      strconv.QuoteToASCII,
		"HCL":        model.Quote,
	}
	set := setOf(password)
	for innerName, inner := range encodings {
		for outerName, outer := range encodings {
			for _, lead := range []string{"", "a", "ab", "abc"} {
				text := "x = " + lead + outer(lead+inner(lead+password+";")) + " # end"
				scrubbed := set.Scrub(text)
				if !set.Contains(text) || set.Contains(scrubbed) || !strings.HasPrefix(scrubbed, "x = ") || !strings.HasSuffix(scrubbed, " # end") {
					t.Errorf("%s in %s after %q: %q", innerName, outerName, lead, scrubbed)
				}
				if harmless := outer(inner(lead + "nothing to hide")); set.Contains(harmless) {
					t.Errorf("%s in %s: found in %q", innerName, outerName, harmless)
				}
			}
		}
	}
}

func TestScrub(t *testing.T) {
	set := setOf("hunter2", "ter2000", "ab", "7", "true", "", " ", "first line\n  done\n}\nlast line\n", "a/b😀c", "cafe\u0301s")
	for in, want := range map[string]string{
		"db://u:hunter2@h":                   "db://u:(sensitive)@h",
		"hunter2000 hunter2":                 "(sensitive) (sensitive)",
		"k=" + encode("u:hunter2!") + ";":    "k=(sensitive);",
		`"a\/b\ud83d\ude00c"`:                `"(sensitive)"`,
		"caf\u00e9s":                         "(sensitive)",
		"quoted-printable hun=\r\nter=32":    "quoted-printable (sensitive)\r\n(sensitive)",
		"ab":                                 "(sensitive)",
		`x["ab"] = tab + 7 # '7' "YWI="`:     `x["(sensitive)"] = tab + 7 # '(sensitive)' "(sensitive)"`,
		"enabled = true":                     "enabled = true",
		"<first line\n  done\n}\nlast line>": "<(sensitive)\n(sensitive)\n(sensitive)\n(sensitive)>",
		"  last line\r\n}\n done\nabandoned": "  (sensitive)\r\n}\n (sensitive)\nabandoned",
		"":                                   "",
	} {
		if got := set.Scrub(in); got != want {
			t.Errorf("Scrub(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestContainsWhatOnlyOpeningFinds(t *testing.T) {
	set := setOf("hunter2")
	if !set.Contains(wrap(encode("my password is hunter2"), 4)) {
		t.Error("narrowly wrapped base64 got past")
	}
	if !set.Contains(cloudInit(strings.Repeat(" ", model.MaxDecodedBytes) + "hunter2")) {
		t.Error("a stream past the limit got past")
	}
}

func TestMask(t *testing.T) {
	type object = map[string]cty.Value
	text, hide := cty.StringVal, func(v cty.Value) cty.Value { return v.Mark(model.Sensitive) }
	list := func(elements ...cty.Value) cty.Value { return cty.ListVal(elements) }
	set := New()
	set.AddMarked(cty.TupleVal([]cty.Value{text("public"), hide(cty.ObjectVal(object{
		"name": list(text("hunter2"), text("id")), "pin": cty.NumberIntVal(4471), "on": cty.True, "later": cty.DynamicVal,
	}))}))
	for _, value := range []cty.Value{
		text("public"), text("name"), text("idle"), cty.True, cty.DynamicVal, model.Null, hide(text("other")),
		cty.ObjectVal(object{"id": cty.Zero}), cty.MustParseNumberVal("1e99999999"),
	} {
		if got := set.Mask(value); !got.RawEquals(value) {
			t.Errorf("%s is masked", value.Type().FriendlyName())
		}
	}
	for _, want := range []cty.Value{
		hide(text("id")), hide(cty.NumberIntVal(4471)), hide(text("pin 4471")), hide(text(cloudInit("hunter2"))),
		cty.ObjectVal(object{"a": list(text("x"), hide(text("hunter2"))), "b": cty.DynamicVal}),
		cty.TupleVal([]cty.Value{cty.MapVal(object{"a": hide(text("hunter2")), "b": text("x")})}),
		hide(cty.SetVal([]cty.Value{text("x"), text("hunter2")})),
		hide(cty.MapVal(object{"hunter2": text("x")})),
	} {
		plain, _ := want.UnmarkDeep()
		if got := set.Mask(plain); !got.RawEquals(want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}

func TestRevealing(t *testing.T) {
	marked := cty.TupleVal([]cty.Value{cty.StringVal("hunter2").Mark(model.Sensitive)})
	for _, set := range []*Set{nil, Revealing()} {
		set.Add("hunter2")
		set.AddMarked(marked)
		if set.Contains("hunter2") || set.Scrub("hunter2") != "hunter2" || set.Mask(marked).ContainsMarked() {
			t.Errorf("%v hides something", set)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	set := New()
	var group sync.WaitGroup
	for _, text := range numbered(50) {
		group.Go(func() {
			set.Add(text)
			if set.Scrub("<"+text+">") != "<(sensitive)>" {
				t.Error("missed", text)
			}
		})
	}
	group.Wait()
}

func numbered(count int) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf("password-%d-walrus", i)
	}
	return texts
}

func FuzzScrub(f *testing.F) {
	f.Add("a%20\\u0041 ", "hunter2", encode("hunter2")+"\n")
	f.Fuzz(func(t *testing.T, lead, hidden, tail string) {
		set, text := setOf(hidden), lead+hidden+tail
		if got := set.Scrub(text); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("the lines of %q became %q", text, got)
		}
		if len(strings.TrimSpace(hidden)) >= longestLiteral && !set.Contains(text) {
			t.Errorf("missed in %q", text)
		}
	})
}

func BenchmarkAdd50000(b *testing.B) {
	texts := numbered(50_000)
	for b.Loop() {
		setOf(texts...)
	}
}

func BenchmarkContains(b *testing.B) {
	text := strings.Repeat("  description = \"the password-less login of aws_instance.node\"\n", 1000)
	for _, count := range []int{1, 50_000} {
		set := setOf(numbered(count)...)
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				set.Contains(text)
			}
		})
	}
}

func TestCredentialsInURLs(t *testing.T) {
	for _, want := range []string{
		"git::https://ci:«tok»@host/m.git//db?ref=v1", "https://«ghp_abc»@github.com/a", "https://«ghp_abc»:«x-oauth-basic»@github.com",
		"redis://:«pw»@cache:6379", "postgres://app:«a/b@c»@db/app", `"amqp://u:«p%40w»@mq" and "HTTPS://u:«it's»@h"`,
		"git::ssh://git@host/m?ref=v1&sshkey=«LS0tLS1C»", "https://a.blob.test/c?sv=1&sig=«abc%3D»&se=2", "s3::https://s3.test/m?aws_access_key_secret=«abc»",
		"https://s3.test/a?X-Amz-Signature=«0f»", "https://a.test/?next=https://u:«p»@b.test", "jdbc:sqlserver://db:1433;user=a;password=«pw»;x=1",
		// None of these has one.
		"ssh://git@host/m", "https://host:8080/module@v1", "https://host/a@b", "abfss://data@lake.test", "docker://nginx:1.2@sha256:00", "http://[::1]:80/a@b",
		"https://ci:${var.token}@host?token=${var.t}", "https://%s:%s@host", "https://ci:$TOKEN@host", "s3://bucket?key=env/prod.tfstate", "['https://a.test','me@b.test']",
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(want)
		want = regexp.MustCompile("«.*?»").ReplaceAllString(want, Placeholder)
		if got := New().Scrub(text); got != want || New().Scrub(got) != got || New().Mask(cty.StringVal(text)).IsMarked() != (text != want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNamesInTheCodeStay(t *testing.T) {
	set := setOf("proxy", "live", "hunter2")
	set.SetCode(Current, func() Code {
		return Code{Names: map[string]bool{"proxy": true, "proxy_port": true, "lb/proxy.tf": true}, Literals: map[string]bool{"live": true}}
	})
	for _, c := range [][2]string{
		{`aws_lb.proxy["live-a"] var.proxy_port lb/proxy.tf:3`, ""},
		{"module \"proxy\" {\n  for_each = toset([\"live\"])\n  proxy = 1", ""},
		{`a["live","test"] a["b","live",+3]`, ""},
		{`USER=proxy "live" my_proxy`, `USER=(sensitive) "(sensitive)" my_(sensitive)`},
		{`a["hunter2"].b["x-hunter2"] a["hunter2"]`, `a["(sensitive)"].b["(sensitive 2)"] a["(sensitive)"]`},
		{`a["live","hunter2"] ["b","live"]`, `a["live","(sensitive)"] ["b","(sensitive)"]`},
	} {
		if got := set.Scrub(c[0]); got != cmp.Or(c[1], c[0]) {
			t.Errorf("Scrub(%q) = %q", c[0], got)
		}
	}
	if known, other := set.ScrubName("proxy"), set.ScrubName("hunter2"); known != "proxy" || other != Placeholder {
		t.Errorf("names alone became %q and %q", known, other)
	}
}

func TestOnlyWhatIsMadeOfASecretIsOne(t *testing.T) {
	texts := func(all ...string) (values []cty.Value) {
		for _, text := range all {
			values = append(values, cty.StringVal(text))
		}
		return values
	}
	set := setOf("admin:hunter2")
	set.AddDerived(Rewriting, cty.TupleVal(texts("public admin", "hunter2 west", "east")), texts(":", "public admin:hunter2 west:east"))
	set.AddDerived(Parsing, cty.TupleVal(texts("two\nlines", "admin:hunter2")), texts(`["two\nlines", "admin:hunter2"]`))
	set.AddDerived(Rewriting, cty.StringVal("NORTH"), texts("north"))
	for text, want := range map[string]bool{"hunter2 west": true, "east": false, "two\nlines": false, "NORTH": false} {
		if set.Contains(text) != want {
			t.Errorf("Contains(%q) is not %v", text, want)
		}
	}
}
