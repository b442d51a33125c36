resource "helm_release" "main" {
  name      = "shop"
  chart     = "./chart"
  namespace = "shop"
  values    = ["replicas: 1"]
  set       = [{ name = "image.tag", value = "v1" }]
}
