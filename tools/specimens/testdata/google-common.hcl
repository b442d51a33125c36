locals {
  labels     = { team = "web" }
  network    = "projects/probe-project/global/networks/shop"
  subnetwork = "projects/probe-project/regions/us-west4/subnetworks/web"
  member     = "serviceAccount:shop-app@probe-project.iam.gserviceaccount.com"
}

resource "google_project" "main" {
  name       = "Shop"
  project_id = "shop-prod1"
  folder_id  = "123"
  labels     = local.labels
}

resource "google_project_service" "main" {
  service = "compute.googleapis.com"
  edits   = [{ service = "run.googleapis.com" }]
}

resource "google_project_iam_member" "main" {
  project = "shop-prod1"
  role    = "roles/viewer"
  member  = local.member
}

resource "google_project_iam_binding" "main" {
  project = "shop-prod1"
  role    = "roles/viewer"
  members = [local.member]
}

resource "google_project_iam_custom_role" "main" {
  role_id     = "reader1"
  title       = "Reads things"
  permissions = ["storage.objects.get"]
}

resource "google_service_account" "main" {
  account_id   = "shop-app"
  display_name = "The shop"
}

resource "google_compute_network" "main" {
  name                    = "shop"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "main" {
  name          = "web"
  network       = local.network
  ip_cidr_range = "10.0.0.0/22"
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.4.0.0/16"
  }
  edits = [{ ip_cidr_range = "10.0.0.0/20" }, { ip_cidr_range = "10.0.0.0/24" }, { ip_cidr_range = "10.8.0.0/22" }]
}

resource "google_compute_firewall" "main" {
  name          = "web"
  network       = local.network
  source_ranges = ["10.0.0.0/8"]
  target_tags   = ["web"]
  allow {
    protocol = "tcp"
    ports    = ["80", "443"]
  }
}

resource "google_compute_router" "main" {
  name    = "shop"
  network = local.network
}

resource "google_compute_router_nat" "main" {
  name                               = "shop"
  router                             = "shop"
  nat_ip_allocate_option             = "AUTO_ONLY"
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
}

resource "google_compute_address" "main" {
  name = "web"
}

resource "google_compute_global_address" "main" {
  name          = "peering"
  purpose       = "VPC_PEERING"
  address_type  = "INTERNAL"
  prefix_length = 16
  network       = local.network
}

resource "google_compute_disk" "main" {
  name   = "data"
  type   = "pd-ssd"
  size   = 100
  labels = local.labels
}

resource "google_compute_instance_template" "main" {
  name_prefix  = "web-"
  machine_type = "e2-small"
  disk {
    source_image = "debian-cloud/debian-12"
    boot         = true
  }
  network_interface {
    subnetwork         = local.subnetwork
    subnetwork_project = "probe-project"
  }
}

resource "google_compute_health_check" "main" {
  name = "web"
  http_health_check {
    port = 80
  }
}

resource "google_compute_backend_service" "main" {
  name          = "web"
  protocol      = "HTTP"
  timeout_sec   = 30
  health_checks = ["projects/probe-project/global/healthChecks/web"]
}

resource "google_container_cluster" "main" {
  name                     = "shop"
  location                 = "us-west4"
  network                  = local.network
  subnetwork               = local.subnetwork
  remove_default_node_pool = true
  initial_node_count       = 1
  release_channel {
    channel = "REGULAR"
  }
}

resource "google_container_node_pool" "main" {
  name       = "web"
  cluster    = "shop"
  location   = "us-west4"
  node_count = 1
  node_config {
    machine_type = "e2-medium"
    disk_size_gb = 50
    labels       = local.labels
  }
  management {
    auto_repair = true
  }
}

resource "google_storage_bucket" "main" {
  name                        = "shop-files"
  location                    = "US"
  uniform_bucket_level_access = true
  versioning {
    enabled = true
  }
  lifecycle_rule {
    action {
      type = "Delete"
    }
    condition {
      age = 30
    }
  }
  labels = local.labels
}

resource "google_storage_bucket_iam_member" "main" {
  bucket = "shop-files"
  role   = "roles/storage.objectViewer"
  member = local.member
}

resource "google_sql_database_instance" "main" {
  name             = "shop"
  database_version = "POSTGRES_15"
  settings {
    tier            = "db-custom-1-3840"
    disk_size       = 20
    disk_autoresize = false
    backup_configuration {
      enabled = true
    }
  }
}

resource "google_sql_database" "main" {
  name     = "shop"
  instance = "shop"
}

resource "google_sql_user" "main" {
  name     = "app"
  instance = "shop"
  password = "sample1"
}

resource "google_redis_instance" "main" {
  name           = "basket"
  memory_size_gb = 2
  redis_version  = "REDIS_7_0"
  edits          = [{ redis_version = "REDIS_6_X" }, { redis_version = "REDIS_7_2" }]
}

resource "google_pubsub_topic" "main" {
  name                       = "orders"
  message_retention_duration = "86400s"
}

resource "google_pubsub_subscription" "main" {
  name                 = "mail"
  topic                = "projects/probe-project/topics/orders"
  ack_deadline_seconds = 20
}

resource "google_bigquery_dataset" "main" {
  dataset_id  = "sales"
  location    = "EU"
  description = "All sales"
}

resource "google_bigquery_table" "main" {
  dataset_id = "sales"
  table_id   = "orders"
  schema     = jsonencode([{ name = "id", type = "STRING" }, { name = "total", type = "INTEGER" }])
}

resource "google_secret_manager_secret" "main" {
  secret_id = "database"
  replication {
    auto {}
  }
}

resource "google_kms_key_ring" "main" {
  name     = "shop"
  location = "us-west4"
}

resource "google_kms_crypto_key" "main" {
  name            = "files"
  key_ring        = "projects/probe-project/locations/us-west4/keyRings/shop"
  rotation_period = "7776000s"
}

resource "google_cloud_run_v2_service" "main" {
  name     = "shop"
  location = "us-west4"
  template {
    containers {
      image = "shop:1"
      env {
        name  = "STAGE"
        value = "prod"
      }
    }
  }
}

resource "google_artifact_registry_repository" "main" {
  repository_id = "images"
  location      = "us-west4"
  format        = "DOCKER"
}

resource "google_dns_managed_zone" "main" {
  name     = "shop"
  dns_name = "example.com."
}

resource "google_dns_record_set" "main" {
  name         = "www.example.com."
  managed_zone = "shop"
  type         = "A"
  ttl          = 300
  rrdatas      = ["10.0.0.1", "10.0.0.2"]
}

resource "google_bigtable_table" "main" {
  name          = "events"
  instance_name = "shop"
  column_family {
    family = "clicks"
  }
}
