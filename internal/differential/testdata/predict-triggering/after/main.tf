resource "terraform_data" "updated" { input = { a = 2, b = 1 } }
resource "terraform_data" "replaced" {
  input            = 1
  triggers_replace = 2
}
resource "terraform_data" "created" { input = 1 }
resource "terraform_data" "grown" { count = 2 }
resource "terraform_data" "shrunk" { count = 1 }
resource "terraform_data" "some" {
  count = 2
  input = count.index * 2
}
resource "terraform_data" "keyed" {
  for_each = { a = 1, b = 2 }
  input    = each.value
}
resource "terraform_data" "by_id" {
  lifecycle { replace_triggered_by = [terraform_data.updated.id] }
}
resource "terraform_data" "by_output" {
  lifecycle { replace_triggered_by = [terraform_data.updated.output] }
}
resource "terraform_data" "by_same_key" {
  lifecycle { replace_triggered_by = [terraform_data.updated.input.b] }
}
resource "terraform_data" "by_same_input" {
  lifecycle { replace_triggered_by = [terraform_data.replaced.input] }
}
resource "terraform_data" "by_created" {
  lifecycle { replace_triggered_by = [terraform_data.created] }
}
resource "terraform_data" "by_created_id" {
  lifecycle { replace_triggered_by = [terraform_data.created.id] }
}
resource "terraform_data" "by_grown" {
  lifecycle { replace_triggered_by = [terraform_data.grown] }
}
resource "terraform_data" "by_shrunk" {
  lifecycle { replace_triggered_by = [terraform_data.shrunk] }
}
resource "terraform_data" "by_index" {
  count = 2
  lifecycle { replace_triggered_by = [terraform_data.some[count.index]] }
}
resource "terraform_data" "by_key" {
  for_each = toset(["a", "b"])
  lifecycle { replace_triggered_by = [terraform_data.keyed[each.key].input] }
}
resource "terraform_data" "by_block" {
  lifecycle { replace_triggered_by = [terraform_data.some] }
}
resource "terraform_data" "chained" {
  lifecycle { replace_triggered_by = [terraform_data.by_block] }
}
