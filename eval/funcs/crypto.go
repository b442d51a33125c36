package funcs

import (
	"crypto/md5"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/crypto/ssh"
)

func cryptoFunctions() catalog {
	functions := catalog{
		"bcrypt":     {plain: define(params{param("str", cty.String)}, new(param("cost", cty.Number)), cty.String, bcrypt)},
		"rsadecrypt": {plain: fromStrings(cty.String, rsaDecrypt, "ciphertext", "privatekey")},
		"uuidv5":     {plain: fromStrings(cty.String, uuidV5, "namespace", "name")},
	}
	for name, digest := range digests() {
		functions[name] = builtin{plain: stringToString("str", func(text string) (string, error) { return digest(strings.NewReader(text)) })}
	}
	return functions
}

// digests are by function name. Each has a counterpart for files.
func digests() map[string]func(io.Reader) (string, error) {
	digest := func(start func() hash.Hash, encode func([]byte) string) func(io.Reader) (string, error) {
		return func(content io.Reader) (string, error) {
			sum := start()
			_, err := io.Copy(sum, content)
			return encode(sum.Sum(nil)), err
		}
	}
	return map[string]func(io.Reader) (string, error){
		"base64sha256": digest(sha256.New, base64.StdEncoding.EncodeToString),
		"base64sha512": digest(sha512.New, base64.StdEncoding.EncodeToString),
		"md5":          digest(md5.New, hex.EncodeToString),
		"sha1":         digest(sha1.New, hex.EncodeToString),
		"sha256":       digest(sha256.New, hex.EncodeToString),
		"sha512":       digest(sha512.New, hex.EncodeToString),
	}
}

func bcrypt(args []cty.Value) (cty.Value, error) {
	if len(args) > 2 {
		return cty.NilVal, function.NewArgErrorf(2, "too many arguments: the function takes 1 or 2")
	}
	return cty.UnknownVal(cty.String), nil
}

func rsaDecrypt(args []string) (cty.Value, error) {
	ciphertext, err := decodeBase64(args[0])
	if err != nil {
		return cty.NilVal, badArgument(0, err)
	}
	parsed, err := ssh.ParseRawPrivateKey([]byte(args[1]))
	if err != nil {
		return cty.NilVal, function.NewArgErrorf(1, "invalid private key: %s", err)
	}
	key, ok := parsed.(*rsa.PrivateKey)
	if !ok {
		return cty.NilVal, function.NewArgErrorf(1, "the private key is not an RSA key")
	}
	text, err := rsa.DecryptPKCS1v15(nil, key, ciphertext) //nolint:staticcheck // The function is defined to use this padding.
	if err != nil {
		return cty.NilVal, fmt.Errorf("cannot decrypt: %w", err)
	}
	return cty.StringVal(string(text)), nil
}

func uuidV5(args []string) (cty.Value, error) {
	namespace, ok := parseNamespace(args[0])
	if !ok {
		return cty.NilVal, function.NewArgErrorf(0, "the namespace must be dns, url, oid, x500 or a UUID, not %q", args[0])
	}
	id := sha1.Sum(append(namespace, args[1]...))
	id[6] = id[6]&0x0f | 0x50 // version 5
	id[8] = id[8]&0x3f | 0x80 // the variant of RFC 4122
	return cty.StringVal(fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])), nil
}

func parseNamespace(text string) ([]byte, bool) {
	if digit, ok := map[string]string{"dns": "0", "url": "1", "oid": "2", "x500": "4"}[text]; ok {
		text = "6ba7b81" + digit + "-9dad-11d1-80b4-00c04fd430c8"
	}
	const dashed, urn = 36, "urn:uuid:"
	switch {
	case len(text) == len(urn)+dashed && strings.EqualFold(text[:len(urn)], urn):
		text = text[len(urn):]
	case len(text) == dashed+len("{}"):
		text = text[1 : 1+dashed]
	}
	if len(text) == dashed && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-' {
		text = strings.ReplaceAll(text, "-", "")
	}
	id, err := hex.DecodeString(text)
	return id, err == nil && len(id) == 16
}
