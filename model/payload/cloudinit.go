package payload

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"strings"
)

const (
	defaultBoundary    = "MIMEBOUNDARY"
	defaultContentType = "text/plain"
)

// Part is one part block of a cloud-init data source. An empty field is one that is not set.
type Part struct {
	ContentType string
	Filename    string
	MergeType   string
	Content     string
}

// Options are a cloud-init data source's other arguments. In both providers, gzip and base64_encode default to true.
type Options struct {
	Gzip, Base64 bool
	Boundary     string
	// Legacy stands for template_cloudinit_config, whose boundary is fixed.
	Legacy bool
}

// CloudInit is the rendered attribute of cloudinit_config or template_cloudinit_config.
func CloudInit(parts []Part, options Options) string {
	boundary := options.Boundary
	if boundary == "" || options.Legacy {
		boundary = defaultBoundary
	}
	document := multipartDocument(parts, boundary)
	if options.Gzip {
		document = compress(document)
	}
	if options.Base64 {
		document = base64.StdEncoding.EncodeToString([]byte(document))
	}
	return document
}

func multipartDocument(parts []Part, boundary string) string {
	var out strings.Builder
	// The providers end the first line alone with a bare line feed.
	out.WriteString(`Content-Type: multipart/mixed; boundary="` + boundary + "\"\nMIME-Version: 1.0\r\n\r\n")
	for _, part := range parts {
		out.WriteString("--" + boundary + "\r\n")
		if part.Filename != "" {
			out.WriteString(`Content-Disposition: attachment; filename="` + part.Filename + "\"\r\n")
		}
		out.WriteString("Content-Transfer-Encoding: 7bit\r\n")
		out.WriteString("Content-Type: " + cmp.Or(part.ContentType, defaultContentType) + "\r\nMime-Version: 1.0\r\n")
		if part.MergeType != "" {
			out.WriteString("X-Merge-Type: " + part.MergeType + "\r\n")
		}
		out.WriteString("\r\n" + part.Content + "\r\n")
	}
	out.WriteString("--" + boundary + "--\r\n")
	return out.String()
}

func compress(text string) string {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write([]byte(text)) // Writing to memory cannot fail.
	_ = writer.Close()
	return out.String()
}
