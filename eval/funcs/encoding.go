package funcs

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"planwalk/model"
	"planwalk/model/payload"
)

func encodingFunctions() catalog {
	return catalog{
		"base64decode":     {plain: stringToString("str", decodeBase64Text)},
		"base64encode":     {plain: stringToString("str", infallible(encodeBase64))},
		"base64gunzip":     {plain: stringToString("str", gunzip), tofuOnly: true},
		"base64gzip":       {plain: stringToString("str", gzipText)},
		"textdecodebase64": {plain: fromStrings(cty.String, textDecode, "source", "encoding")},
		"textencodebase64": {plain: fromStrings(cty.String, textEncode, "string", "encoding")},
		"urldecode":        {plain: stringToString("str", url.QueryUnescape), tofuOnly: true},
		"urlencode":        {plain: stringToString("str", infallible(url.QueryEscape))},
	}
}

func decodeBase64(text string) ([]byte, error) { return base64.StdEncoding.DecodeString(text) }

func decodeBase64Text(text string) (string, error) {
	data, err := decodeBase64(text)
	if err != nil {
		return "", err
	}
	return requireUTF8(string(data))
}

func gzipText(text string) (string, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(text))
	// The flush adds an empty block, which Terraform's output has too.
	err = errors.Join(err, writer.Flush(), writer.Close())
	return encodeBase64(packed.String()), err
}

func gunzip(text string) (string, error) {
	packed, err := decodeBase64(text)
	if err != nil {
		return "", err
	}
	data, err := payload.Gunzip(string(packed), model.MaxValueBytes)
	if errors.Is(err, payload.ErrTooLarge) {
		return "", model.ErrValueSize
	} else if err != nil {
		return "", fmt.Errorf("not gzip data: %w", err)
	}
	return data, nil
}

func encodingNamed(name string) (encoding.Encoding, error) {
	found, err := ianaindex.IANA.Encoding(name)
	if err != nil || found == nil {
		return nil, function.NewArgErrorf(1, "%q is not the IANA name of a supported encoding", name)
	}
	return found, nil
}

func textEncode(args []string) (cty.Value, error) {
	charset, err := encodingNamed(args[1])
	if err != nil {
		return cty.NilVal, err
	}
	encoded, err := charset.NewEncoder().String(args[0])
	if err != nil {
		return cty.NilVal, function.NewArgErrorf(0, "the string has characters that %s lacks", args[1])
	}
	return cty.StringVal(encodeBase64(encoded)), nil
}

func textDecode(args []string) (cty.Value, error) {
	charset, err := encodingNamed(args[1])
	if err != nil {
		return cty.NilVal, err
	}
	data, err := decodeBase64(args[0])
	if err != nil {
		return cty.NilVal, badArgument(0, err)
	}
	text, err := charset.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsRune(text, '\uFFFD') {
		return cty.NilVal, function.NewArgErrorf(0, "the data is not valid %s", args[1])
	}
	return cty.StringVal(string(text)), nil
}
