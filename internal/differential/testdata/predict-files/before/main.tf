resource "local_file" "content" {
  filename = "out/a"
  content  = "a"
}
resource "local_file" "mode" {
  filename        = "out/b"
  content         = "b"
  file_permission = "0644"
}
resource "local_file" "mode_spelling" {
  filename        = "out/c"
  content         = "b"
  file_permission = "0644"
}
resource "local_sensitive_file" "same" {
  filename = "out/d"
  content  = "some text"
}
resource "local_file" "source" {
  filename = "out/e"
  source   = "edited/a.txt"
}
resource "template_dir" "edited" {
  source_dir      = "edited"
  destination_dir = "out/edited"
}
resource "template_dir" "same" {
  source_dir      = "same"
  destination_dir = "out/same"
}
resource "null_resource" "after_dir" { triggers = { a = template_dir.edited.id } }
data "archive_file" "edited" {
  type        = "zip"
  source_dir  = "edited"
  output_path = "out/edited.zip"
}
data "archive_file" "same" {
  type        = "zip"
  source_file = "same/a.txt"
  output_path = "out/same.zip"
}
data "archive_file" "inline" {
  type        = "zip"
  output_path = "out/inline.zip"
  source {
    content  = "a"
    filename = "a"
  }
}
resource "archive_file" "r" {
  type        = "zip"
  source_dir  = "edited"
  output_path = "out/r.zip"
}
resource "null_resource" "zip_edited" { triggers = { a = data.archive_file.edited.output_md5 } }
resource "null_resource" "zip_path" { triggers = { a = data.archive_file.edited.output_path } }
resource "null_resource" "zip_same" { triggers = { a = data.archive_file.same.output_md5 } }
resource "null_resource" "zip_inline" { triggers = { a = data.archive_file.inline.output_md5 } }
data "local_file" "edited" { filename = "edited/a.txt" }
data "local_file" "made" { filename = local_file.content.filename }
data "local_file" "made_same" { filename = local_sensitive_file.same.filename }
resource "null_resource" "file" { triggers = { a = data.local_file.edited.content } }
resource "null_resource" "made" { triggers = { a = data.local_file.made.content } }
resource "null_resource" "made_same" { triggers = { a = data.local_file.made_same.content } }
data "template_file" "t" {
  template = "$${a}"
  vars     = { a = 1 }
}
resource "null_resource" "template" { triggers = { a = data.template_file.t.rendered } }
