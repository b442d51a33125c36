title     = "Pin a provider"
objective = "2a"

task = <<-EOT
  This code takes whichever `random` provider is newest. It needs 3.6.0 or later, and nobody has tried version
  4. Declare the provider, with a constraint that says so.
EOT

goal "random comes from hashicorp/random" {
  holds = endswith(lower(providers.random.source), "hashicorp/random")
}

goal "3.6.0 and every later 3.x release are allowed" {
  holds = alltrue([for v in ["3.6.0", "3.6.3", "3.9.0", "3.25.1", "3.907.4"] : allows(providers.random.version, v)])
}

goal "No other release is, such as 3.5.1 or 4.0.0" {
  holds = !anytrue([for v in ["2.3.1", "3.0.0", "3.5.1", "3.5.9", "4.0.0", "4.0.1", "4.2.0", "9.6.0"] : allows(providers.random.version, v)])
}

hints = [
  "Providers are declared in `required_providers`, inside a `terraform` block.",
  "An entry looks like `random = { source = \"…\", version = \"…\" }`.",
  "`~>` lets only the last number that you write grow.",
]
