variable "env" { default = "dev" }
variable "teams" { default = ["ads", "ops", "web"] }
variable "sizes" { default = { dev = "tiny", prod = "large" } }
