resource "kubernetes_namespace_v1" "main" {
  metadata {
    name   = "shop"
    labels = { team = "web" }
  }
}

resource "kubernetes_config_map_v1" "main" {
  metadata {
    name = "shop"
  }
  data = { STAGE = "prod" }
}

resource "kubernetes_config_map_v1" "frozen" {
  metadata {
    name      = "frozen"
    namespace = "shop"
  }
  data      = { STAGE = "test" }
  immutable = true
}

resource "kubernetes_secret_v1" "main" {
  metadata {
    name = "shop"
  }
  data = { token = "sample1" }
}

resource "kubernetes_secret_v1" "frozen" {
  metadata {
    name      = "frozen"
    namespace = "shop"
  }
  data      = { token = "sample2" }
  immutable = true
}

resource "kubernetes_service_account_v1" "main" {
  metadata {
    name = "shop"
  }
}

resource "kubernetes_service_v1" "main" {
  metadata {
    name = "shop"
  }
  spec {
    selector = { app = "shop" }
    port {
      port        = 80
      target_port = "8080"
    }
  }
}

resource "kubernetes_deployment_v1" "main" {
  metadata {
    name = "shop"
  }
  spec {
    replicas = "2"
    selector {
      match_labels = { app = "shop" }
    }
    template {
      metadata {
        labels = { app = "shop" }
      }
      spec {
        container {
          name  = "app"
          image = "shop:1"
          env {
            name  = "STAGE"
            value = "prod"
          }
          resources {
            limits = { cpu = "500m" }
          }
        }
      }
    }
  }
  edits = [{ "spec.template.spec.container.resources.limits" = { cpu = "0.5" } }]
}
