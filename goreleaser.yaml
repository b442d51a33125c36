version: 2
project_name: planwalk

before:
  hooks:
    - go run ./tools/manpages build

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X planwalk/cli.stamped=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs/*.md
      - docs/*.svg
      - docs/development/*
      - src: build/completions/*
        dst: completions
      - src: build/man/*
        dst: man

nfpms:
  - formats: [deb, rpm]
    description: A debugger for Terraform and OpenTofu plans
    maintainer: The planwalk developers
    section: devel
    contents:
      - src: build/man/*
        dst: /usr/share/man/man1/
      - src: build/completions/planwalk.bash
        dst: /usr/share/bash-completion/completions/planwalk
      - src: build/completions/planwalk.fish
        dst: /usr/share/fish/vendor_completions.d/planwalk.fish
      - src: build/completions/_planwalk
        dst: /usr/share/zsh/vendor-completions/_planwalk
        packager: deb
      - src: build/completions/_planwalk
        dst: /usr/share/zsh/site-functions/_planwalk
        packager: rpm

checksum:
  name_template: checksums.txt

# There is no download site. The files stay in dist/.
release:
  disable: true

changelog:
  disable: true
