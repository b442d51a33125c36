# The objectives of the Terraform Associate (004) exam, in our own words, each with its lessons in the order to take them.

# The shorter path, for someone who has joined a team and has its code to change next week.
short_path = [
  "workflow", "resources", "state", "plan", "variables", "references", "for-each", "index-shift",
  "modules", "moved", "drift", "locking", "secrets",
]

domain "1" {
  title = "Infrastructure as code"

  objective "1a" {
    title   = "What infrastructure as code is"
    lessons = ["what-is-iac"]
  }

  objective "1b" {
    title   = "Its advantages"
    lessons = ["why-iac"]
  }

  objective "1c" {
    title   = "Several clouds with one workflow"
    lessons = ["many-clouds"]
  }
}

domain "2" {
  title = "Fundamentals"

  objective "2a" {
    title   = "Installing and pinning providers"
    lessons = ["provider-versions"]
  }

  objective "2b" {
    title   = "How providers are used"
    lessons = ["providers"]
  }

  objective "2c" {
    title   = "Several providers"
    lessons = ["provider-aliases"]
  }

  objective "2d" {
    title   = "State"
    lessons = ["state"]
  }
}

domain "3" {
  title = "Workflow"

  objective "3a" {
    title   = "The whole workflow"
    lessons = ["workflow"]
  }

  objective "3b" {
    title   = "Initializing a directory"
    lessons = ["init"]
  }

  objective "3c" {
    title   = "Validating a configuration"
    lessons = ["validate", "duplicate-name", "types-and-arguments"]
  }

  objective "3d" {
    title   = "Making and reading a plan"
    lessons = ["plan", "triggers"]
  }

  objective "3e" {
    title   = "Applying a plan"
    lessons = ["apply", "parallelism", "provisioners", "provisioner-failure"]
  }

  objective "3f" {
    title   = "Destroying"
    lessons = ["destroy", "prevent-destroy"]
  }

  objective "3g" {
    title   = "Formatting code"
    lessons = ["fmt"]
  }
}

domain "4" {
  title = "Configuration"

  objective "4a" {
    title   = "Resources and data sources"
    lessons = ["resources", "data-and-templates"]
  }

  objective "4b" {
    title   = "References"
    lessons = ["references"]
  }

  objective "4c" {
    title   = "Variables and outputs"
    lessons = ["variables"]
  }

  objective "4d" {
    title   = "Complex types"
    lessons = ["types"]
  }

  objective "4e" {
    title   = "Expressions and functions"
    lessons = ["expressions", "count", "for-each", "index-shift"]
  }

  objective "4f" {
    title   = "Dependencies"
    lessons = ["dependencies", "graph", "create-before-destroy"]
  }

  objective "4g" {
    title   = "Custom conditions"
    lessons = ["conditions"]
  }

  objective "4h" {
    title   = "Sensitive and ephemeral data, and Vault"
    lessons = ["secrets"]
  }
}

domain "5" {
  title = "Modules"

  objective "5a" {
    title   = "Module sources"
    lessons = ["module-sources"]
  }

  objective "5b" {
    title   = "Variable scope"
    lessons = ["module-scope"]
  }

  objective "5c" {
    title   = "Using modules"
    lessons = ["modules"]
  }

  objective "5d" {
    title   = "Module versions"
    lessons = ["module-versions"]
  }
}

domain "6" {
  title = "State"

  objective "6a" {
    title   = "The local backend"
    lessons = ["local-backend"]
  }

  objective "6b" {
    title   = "Locking"
    lessons = ["locking"]
  }

  objective "6c" {
    title   = "Remote backends"
    lessons = ["remote-backends"]
  }

  objective "6d" {
    title   = "Drift and refactoring"
    lessons = ["drift", "moved", "ignore-changes"]
  }
}

domain "7" {
  title = "Maintenance"

  objective "7a" {
    title   = "Importing"
    lessons = ["import"]
  }

  objective "7b" {
    title   = "Inspecting state"
    lessons = ["inspecting-state"]
  }

  objective "7c" {
    title   = "Logging"
    lessons = ["logging"]
  }
}

domain "8" {
  title = "HCP Terraform"

  objective "8a" {
    title   = "Creating infrastructure"
    lessons = ["hcp-runs"]
  }

  objective "8b" {
    title   = "Collaboration and governance"
    lessons = ["hcp-governance"]
  }

  objective "8c" {
    title   = "Workspaces and projects"
    lessons = ["hcp-workspaces"]
  }

  objective "8d" {
    title   = "Integration"
    lessons = ["hcp-integration"]
  }
}
