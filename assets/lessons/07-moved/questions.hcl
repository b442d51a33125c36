edit = "The buckets were applied with count, as team[0], [1] and [2] for ads, ops and web. Then the code became this."

question "destroyed" {
  page = "One was forgotten"
}

question "created" {
  page = "One was forgotten"
}

question "addresses" {
  page = "One was forgotten"
}
