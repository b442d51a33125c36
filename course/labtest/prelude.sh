# What a run's hidden commands can call.

apply() { terraform apply -auto-approve; }

# publish_provider NAMESPACE/TYPE VERSION... makes releases that init can install and nothing can run.
# From then on they are the only providers.
publish_provider() {
  local source=$1 version dir
  for version in "${@:2}"; do
    dir=$HOME/mirror/registry.terraform.io/$source/$version/$(terraform version | sed -n 's/^on //p')
    mkdir -p "$dir" && install /dev/null "$dir/terraform-provider-${source#*/}_v$version"
  done
  printf 'provider_installation {\n  filesystem_mirror { path = "%s" }\n}\n' "$HOME/mirror" >"$TF_CLI_CONFIG_FILE"
}

# publish_module NAMESPACE/NAME/PROVIDER VERSION... adds releases to the lab's registry.
publish_module() {
  local version dir
  for version in "${@:2}"; do
    dir=$HOME/registry/$1/$version
    mkdir -p "$dir" && echo "output \"release\" { value = \"$version\" }" >"$dir/main.tf"
    tar -C "$dir" -czf "$dir/module.tar.gz" main.tf
  done
}

# publish_repository TAG... makes a module in $HOME/repo, with a commit for each tag.
publish_repository() (
  git init -q "$HOME/repo" && cd "$HOME/repo" || exit
  for tag; do
    echo "output \"release\" { value = \"$tag\" }" >main.tf
    git add . && git -c user.name=lab -c user.email=lab@example.com commit -qm "$tag" && git tag "$tag" || exit
  done
)

# hold_lock starts an apply that lasts until release_lock, or for half a minute.
hold_lock() {
  cat >hold.tf <<'HCL'
resource "terraform_data" "hold" {
  provisioner "local-exec" {
    command = "touch held; for i in $(seq 300); do test -e release && break; sleep 0.1; done"
  }
}
HCL
  apply >/dev/null 2>&1 &
  for _ in $(seq 300); do test -e held && return; sleep 0.1; done
  return 1
}
release_lock() { touch release && wait; }

# aws_s3 METHOD PATH [BODY] and aws_logs ACTION JSON change things in moto, behind Terraform's back.
moto() { curl -sSf -H "Authorization: AWS4-HMAC-SHA256 Credential=test/20300101/us-east-1/$1/aws4_request" "${@:2}"; }
aws_s3() { moto s3 -X "$1" -H 'Content-Type: application/octet-stream' --data-binary "${3-}" "${AWS_ENDPOINT_URL:?}/$2"; }
aws_logs() { moto logs -H "X-Amz-Target: Logs_20140328.$1" -H 'Content-Type: application/x-amz-json-1.1' -d "$2" "${AWS_ENDPOINT_URL:?}"; }

