# "goreleaser release --snapshot --clean" writes the archives to dist/. See docs/install.md.
version: 2
project_name: thence

env: [CGO_ENABLED=0]

before:
  hooks:
    - sh -c 'go run -trimpath ./internal/lab/notices > THIRD_PARTY_NOTICES.txt'
    - mkdir -p completions
    - sh -c 'go run -trimpath ./cmd/thence completion bash > completions/thence.bash'
    - sh -c 'go run -trimpath ./cmd/thence completion zsh > completions/_thence'
    - sh -c 'go run -trimpath ./cmd/thence completion fish > completions/thence.fish'
    - sh -c 'go run -trimpath ./cmd/thence completion powershell > completions/thence.ps1'

builds:
  - main: ./cmd/thence
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # Go itself records the tag and the commit.
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "thence_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # These keep their paths, so that the links between them hold.
    files:
      - LICENSE
      - THIRD_PARTY_NOTICES.txt
      - README.md
      - docs
      - examples
      - recipes
      - internal/model/builtin/README.md
      - completions
      - spark/job.py
      - python/thence/*.py
      - python/thence/spark/*.py
      - spark/requirements.txt

checksum:
  name_template: checksums.txt

# The project has no public home yet.
release:
  disable: true
changelog:
  disable: true
