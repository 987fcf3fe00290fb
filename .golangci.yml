version: "2"
linters:
  default: standard
  enable: [revive]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
