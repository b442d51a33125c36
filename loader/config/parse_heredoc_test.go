package config

import "testing"

func TestCRLFStaysInAHeredocWithAWarning(t *testing.T) {
	body, diags := parseBody("main.tf", []byte("a = <<EOT\r\nx\r\nEOT\r\n"), "")
	if text, _ := constantText(body.Attribute("a").Value); text != "x\r\n" {
		t.Errorf("the value is %q, and Terraform gives %q", text, "x\r\n")
	}
	if len(diags) != 1 || diags.HasErrors() || diags[0].Subject.Start.Line != 1 {
		t.Errorf("want one warning at line 1, got %v", diags)
	}
}
