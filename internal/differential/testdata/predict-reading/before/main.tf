resource "terraform_data" "changed" { input = 1 }
resource "terraform_data" "same" { input = "a" }
locals { through = terraform_data.changed.input }
data "null_data_source" "direct" { inputs = { a = terraform_data.changed.triggers_replace == null } }
data "null_data_source" "through_local" { inputs = { a = local.through > 0 } }
data "null_data_source" "quiet" { depends_on = [terraform_data.same] }
data "null_data_source" "on_data" { depends_on = [data.null_data_source.direct] }
data "null_data_source" "edited" { inputs = { a = 1 } }
data "null_data_source" "unknown" { inputs = { a = terraform_data.changed.output } }
data "template_file" "on_deferred" { template = data.null_data_source.direct.inputs.a }
data "template_file" "on_edited" { template = data.null_data_source.edited.outputs.a }
resource "null_resource" "direct" { triggers = data.null_data_source.direct.outputs }
resource "null_resource" "through_local" { triggers = data.null_data_source.through_local.outputs }
resource "null_resource" "quiet" { triggers = { a = data.null_data_source.quiet.id } }
resource "null_resource" "on_data" { triggers = { a = data.null_data_source.on_data.id } }
resource "null_resource" "edited" { triggers = data.null_data_source.edited.outputs }
resource "null_resource" "on_deferred" { triggers = { a = data.template_file.on_deferred.rendered } }
resource "null_resource" "on_edited" { triggers = { a = data.template_file.on_edited.rendered } }
resource "terraform_data" "between" { depends_on = [terraform_data.changed] }
data "template_file" "far" {
  template   = "a"
  depends_on = [terraform_data.between]
}
resource "null_resource" "far" { triggers = { a = data.template_file.far.rendered } }
module "gated" {
  source     = "./m"
  depends_on = [terraform_data.changed]
}
module "far" {
  source     = "./m"
  depends_on = [terraform_data.between]
}
module "on_module" {
  source     = "./m"
  depends_on = [module.far]
}
resource "terraform_data" "impure" { input = timestamp() }
resource "terraform_data" "plan_time" { input = substr(plantimestamp(), 0, 2) }
resource "terraform_data" "folder" { input = path.module }
