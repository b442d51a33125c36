resource "time_static" "t" { triggers = { a = "1" } }
resource "time_static" "given" { rfc3339 = "2020-01-01T00:00:00Z" }
resource "time_static" "dropped" { rfc3339 = "2020-01-01T00:00:00Z" }
resource "time_offset" "o" {
  base_rfc3339 = "2020-01-01T00:00:00Z"
  offset_days  = 1
}
resource "time_offset" "unit" { offset_days = 1 }
resource "time_offset" "base" {
  base_rfc3339 = "2020-01-01T00:00:00Z"
  offset_days  = 1
}
resource "time_rotating" "r" { rotation_years = 50 }
resource "time_sleep" "s" { create_duration = "1ms" }
resource "time_sleep" "t" {
  create_duration = "1ms"

}
resource "null_resource" "offset" { triggers = { a = time_offset.o.rfc3339 } }
resource "null_resource" "offset_id" { triggers = { a = time_offset.o.id } }
resource "null_resource" "base_id" { triggers = { a = time_offset.base.id } }
resource "null_resource" "offset_year" { triggers = { a = time_offset.o.year } }
resource "null_resource" "rotating" { triggers = { a = time_rotating.r.rotation_rfc3339 } }
resource "null_resource" "rotating_id" { triggers = { a = time_rotating.r.id } }
resource "null_resource" "sleep_id" { triggers = { a = time_sleep.s.id } }
resource "null_resource" "given_year" { triggers = { a = time_static.given.month } }
