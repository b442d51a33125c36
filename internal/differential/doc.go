// Package differential holds tests alone. They generate configurations from seeds, run them through real Terraform
// and OpenTofu, and compare planwalk's answers with the engine's.
//
//	PLANWALK_SEEDS            how many seeds to run (40); even ones use Terraform, odd ones OpenTofu
//	PLANWALK_FIRST_SEED       the first of them (0)
//	PLANWALK_SEED_CACHE       a folder that keeps each recording, so that a second run needs no engine
//	PLANWALK_REQUIRE_ENGINES  1 turns the skip for a missing engine into a failure
package differential
