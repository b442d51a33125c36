resource "google_compute_instance" "main" {
  name                    = "web"
  machine_type            = "e2-small"
  tags                    = ["web"]
  metadata                = { team = "web" }
  metadata_startup_script = "echo 1"
  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
      size  = 20
    }
  }
  network_interface {
    subnetwork         = local.subnetwork
    subnetwork_project = "probe-project"
  }
  service_account {
    email  = "shop-app@probe-project.iam.gserviceaccount.com"
    scopes = ["cloud-platform"]
  }
}

resource "google_service_account_iam_member" "main" {
  service_account_id = "projects/probe-project/serviceAccounts/shop-app@probe-project.iam.gserviceaccount.com"
  role               = "roles/iam.workloadIdentityUser"
  member             = local.member
}

resource "google_compute_route" "main" {
  name             = "out"
  network          = local.network
  dest_range       = "0.0.0.0/0"
  next_hop_gateway = "default-internet-gateway"
}

resource "google_secret_manager_secret_version" "main" {
  secret      = "projects/probe-project/secrets/database"
  secret_data = "one"
}

resource "google_compute_url_map" "main" {
  name            = "shop"
  default_service = "projects/probe-project/global/backendServices/web"
}
