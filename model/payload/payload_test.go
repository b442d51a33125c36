package payload

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"planwalk/model"
)

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// The recordings are from the providers cloudinit 2.4.0 and template 2.2.0.
func TestCloudInitEqualsTheProviders(t *testing.T) {
	data, err := os.ReadFile("testdata/cloudinit.json")
	if err != nil {
		t.Fatal(err)
	}
	var recordings []struct {
		Name, Rendered string
		Parts          []Part
		Options        Options
	}
	if err := json.Unmarshal(data, &recordings); err != nil || len(recordings) == 0 {
		t.Fatal("no recordings:", err)
	}
	for _, r := range recordings {
		if got := CloudInit(r.Parts, r.Options); got != r.Rendered {
			t.Errorf("%s:\n got %q\nwant %q", r.Name, got, r.Rendered)
		}
		if opened, ok := Open(r.Rendered); !ok || !strings.Contains(opened.Text, r.Parts[0].Content) {
			t.Errorf("%s opens as %q", r.Name, opened.Text)
		}
	}
}

const script = "#!/bin/sh\necho 'héllo?' >>> /tmp/x\n"

func onePart(headers, body string) string {
	return "Content-Type: multipart/mixed; boundary=B\n\n--B\n" + headers + "\n\n" + body + "\n--B--\n"
}

func TestOpen(t *testing.T) {
	const base64Part = "Content-Transfer-Encoding: base64"
	for _, c := range []struct{ name, in, text, layers string }{
		{"base64", encode(script), script, "base64"},
		{"URL alphabet", base64.RawURLEncoding.EncodeToString([]byte(script)), script, "base64"},
		{"wrapped", encode(script)[:20] + "\r\n" + encode(script)[20:] + "\n", script, "base64"},
		{"twice", encode(encode(script)), script, "base64 base64"},
		{"JSON", encode(`{"a":1234}`), `{"a":1234}`, "base64"},
		{"gzip", encode(compress("x")), "x", "base64 gzip"},
		{
			"cloud-init", CloudInit([]Part{{Content: "a"}, {"text/x", "b.sh", "list()", "b\n"}}, Options{Gzip: true, Base64: true}),
			"── text/plain\na\n── text/x · b.sh · merge list()\nb\n", "base64 gzip MIME",
		},
		{"base64 part", onePart(base64Part, encode("hi")), "── text/plain\nhi\n", "MIME"},
		{"gzip part", onePart(base64Part, encode(compress("hi"))), "── text/plain\nhi\n", "MIME"},
		{"binary part", onePart(base64Part, "AAEC"), "── text/plain\nAAEC\n", "MIME"},
		{"quoted-printable part", onePart("Content-Transfer-Encoding: quoted-printable", "a=3Db"), "── text/plain\na=b\n", "MIME"},
		{"nested", onePart("Content-Type: multipart/mixed; boundary=C", "--C\n\nin\n--C--"), "── multipart/mixed; boundary=C\n── text/plain\nin\n", "MIME"},
	} {
		got, ok := Open(c.in)
		if !ok || got.Text != c.text || strings.Join(got.Layers, " ") != c.layers {
			t.Errorf("%s: got %q, %v", c.name, got, ok)
		}
	}
}

func TestOpenLeavesOtherStringsAlone(t *testing.T) {
	deep := script
	for range MaxDepth + 1 {
		deep = encode(deep)
	}
	texts := []string{
		"", "test", script, "i-0a1b2c3d4e5f67890", "MDQ6VXNlcjU4MzIzMQ==", "name: x\nkind: y\n", deep,
		encode(compress(script)[:20]), encode(compress("\x00\x01")), strings.TrimSuffix(onePart("A: b", "x"), "--B--\n"),
		encode(compress(strings.Repeat("a", model.MaxDecodedBytes+1))),
	}
	for i := range 5000 {
		sum := sha256.Sum256(fmt.Append(nil, i))
		texts = append(texts, fmt.Sprintf("%x", sum), fmt.Sprintf("%x", sum[:6]), encode(string(sum[:])))
	}
	for _, text := range texts {
		if got, ok := Open(text); ok {
			t.Errorf("%.40q opens as %.40q", text, got.Text)
		}
	}
}

func TestSameDocument(t *testing.T) {
	var stored bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&stored, gzip.NoCompression)
	_, _ = writer.Write([]byte(script))
	_ = writer.Close()
	for other, want := range map[string]bool{encode(stored.String()): true, encode(compress(script + " ")): false, encode(script): false, script: false} {
		if got := SameDocument(encode(compress(script)), other); got != want {
			t.Errorf("against %q: %v", other, got)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(encode(compress(script)))
	f.Add(onePart("Content-Transfer-Encoding: base64", encode(script)))
	f.Fuzz(func(t *testing.T, text string) {
		got, ok := Open(text)
		if ok && (!utf8.ValidString(got.Text) || len(got.Layers) == 0 || len(got.Layers) > MaxDepth) {
			t.Errorf("opened as %q", got)
		}
	})
}
