edit = "The buckets were applied with count, as team[0], [1] and [2] for ads, ops and web. Then the code became this."

question "destroyed" {}

question "created" {}

question "addresses" {}
