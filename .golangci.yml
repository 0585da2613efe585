version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - makezero
    - misspell
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    gocritic:
      disabled-checks: [ifElseChain, mapKey, singleCaseSwitch]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: error-naming
        - name: error-return
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
        - name: var-naming
    # The import directions. Each rule denies the whole module, then names what its folder may use.
    # A "$" ends an exact name.
    depguard:
      rules:
        leaves:
          files: ["**/bidi/*.go", "**/internal/{axtree,cell,clock,grep,lazy,result,rule,version,visual}/*.go", "!$test"]
          list-mode: lax
          deny: &ours
            - pkg: github.com/jr-runner/jr
              desc: it goes against the import directions in .golangci.yml
        policy:
          files: ["**/policy/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [github.com/jr-runner/jr/internal/lazy$, github.com/jr-runner/jr/internal/rule$]
        journeyfmt-and-options:
          files: ["**/journeyfmt/*.go", "**/internal/{options,state,tokens}/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [github.com/jr-runner/jr/internal/lazy$, github.com/jr-runner/jr/policy$]
        gate:
          files: ["**/internal/gate/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/jr-runner/jr/internal/lazy$
            - github.com/jr-runner/jr/internal/options$
            - github.com/jr-runner/jr/internal/rule$
            - github.com/jr-runner/jr/internal/tokens$
            - github.com/jr-runner/jr/policy$
        # Its tests too: they run without a browser.
        guard:
          files: ["**/internal/guard/*.go"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/jr-runner/jr/internal/clock$
            - github.com/jr-runner/jr/internal/gate$
            - github.com/jr-runner/jr/internal/options$
            - github.com/jr-runner/jr/internal/report$
            - github.com/jr-runner/jr/internal/result$
            - github.com/jr-runner/jr/internal/rule$
            - github.com/jr-runner/jr/internal/tokens$
            - github.com/jr-runner/jr/policy$
        engines:
          files: ["**/engines/*.go", "**/engines/**/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/jr-runner/jr/bidi$
            - github.com/jr-runner/jr/engines$
            - github.com/jr-runner/jr/engines/chromium/internal
            - github.com/jr-runner/jr/engines/internal
            - github.com/jr-runner/jr/internal/cell$
            - github.com/jr-runner/jr/internal/lazy$
        page:
          files: ["**/internal/page/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/jr-runner/jr/bidi$
            - github.com/jr-runner/jr/internal/axtree$
            - github.com/jr-runner/jr/internal/clock$
        output:
          files: ["**/internal/{report,transcript}/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [github.com/jr-runner/jr/internal/lazy$, github.com/jr-runner/jr/internal/report$, github.com/jr-runner/jr/internal/result$]
        runner:
          files: ["**/internal/runner/*.go", "!$test"]
          list-mode: lax
          deny:
            - pkg: github.com/jr-runner/jr/internal/transcript
              desc: transcripts are for the runner's callers
        above-the-runner:
          files: ["**/internal/{ask,host,suite}/**", "!$test"]
          list-mode: lax
          deny:
            - pkg: github.com/jr-runner/jr$
              desc: the Go API is built on this package
            - pkg: github.com/jr-runner/jr/bidi
              desc: browsers are driven through the runner
            - pkg: github.com/jr-runner/jr/engines/
              desc: browsers are started by the runner
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/jr-runner/jr]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
