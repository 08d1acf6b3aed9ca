version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      # The import rules of docs/architecture.md. Tests and benchmarks may join any packages.
      rules:
        root-result-and-leaves:
          list-mode: lax
          files: ["${base-path}/*.go", "${base-path}/result/**", "${base-path}/internal/{tabular,text,parallel,stats,vec,wire,symlink,durable,logscale}/**", "!$test"]
          allow:
            - &tabular github.com/grnq/grnq/internal/tabular
            - &text github.com/grnq/grnq/internal/text
            - &parallel github.com/grnq/grnq/internal/parallel
            - &stats github.com/grnq/grnq/internal/stats
            - &vec github.com/grnq/grnq/internal/vec
            - &wire github.com/grnq/grnq/internal/wire
            - &symlink github.com/grnq/grnq/internal/symlink
            - &durable github.com/grnq/grnq/internal/durable
            - &logscale github.com/grnq/grnq/internal/logscale
          deny:
            - {pkg: &module github.com/grnq/grnq/, desc: "the root, result and the leaves import only leaves and the root"}
        ingest:
          list-mode: lax
          files: ["${base-path}/ingest/**", "!$test"]
          allow: [github.com/grnq/grnq/ingest, *tabular, *text, *parallel, *stats, *vec, *wire, *symlink, *durable, *logscale]
          deny:
            - {pkg: *module, desc: "ingest, infer, evidence, store and simulate stand alone: join them in project"}
        # papers holds fixtures for tests.
        infer:
          list-mode: lax
          files: ["${base-path}/infer/**", "!${base-path}/infer/internal/papers/**", "!$test"]
          allow: [github.com/grnq/grnq/infer, *tabular, *text, *parallel, *stats, *vec, *wire, *symlink, *durable, *logscale]
          deny:
            - {pkg: *module, desc: "ingest, infer, evidence, store and simulate stand alone: join them in project"}
        evidence:
          list-mode: lax
          files: ["${base-path}/evidence/**", "!$test"]
          allow: [github.com/grnq/grnq/evidence, *tabular, *text, *parallel, *stats, *vec, *wire, *symlink, *durable, *logscale]
          deny:
            - {pkg: *module, desc: "ingest, infer, evidence, store and simulate stand alone: join them in project"}
        store:
          list-mode: lax
          files: ["${base-path}/store/**", "!$test"]
          allow: [github.com/grnq/grnq/store, *tabular, *text, *parallel, *stats, *vec, *wire, *symlink, *durable, *logscale]
          deny:
            - {pkg: *module, desc: "ingest, infer, evidence, store and simulate stand alone: join them in project"}
        simulate:
          list-mode: lax
          files: ["${base-path}/simulate/**", "!$test"]
          allow: [github.com/grnq/grnq/simulate, *tabular, *text, *parallel, *stats, *vec, *wire, *symlink, *durable, *logscale]
          deny:
            - {pkg: *module, desc: "ingest, infer, evidence, store and simulate stand alone: join them in project"}
        query:
          list-mode: lax
          files: ["${base-path}/query/**", "!$test"]
          allow: [github.com/grnq/grnq/query, github.com/grnq/grnq/store, github.com/grnq/grnq/evidence, github.com/grnq/grnq/result, *tabular, *text, *parallel, *stats, *vec, *wire, *symlink, *durable, *logscale]
          deny:
            - {pkg: *module, desc: "query builds only on store, evidence and result"}
        bbolt:
          list-mode: lax
          files: ["${base-path}/**", "!${base-path}/store/**", "!$test"]
          deny:
            - {pkg: go.etcd.io/bbolt, desc: "only store knows how the file is kept"}
        # cmd, messages and demo may name the options and reports that project takes and gives.
        joining:
          list-mode: lax
          files: ["${base-path}/**", "!${base-path}/{project,ingest,infer,cmd,bench}/**", "!${base-path}/internal/{ui/messages,demo}/**", "!$test"]
          deny:
            - {pkg: github.com/grnq/grnq/ingest, desc: "only project joins ingest to a store"}
            - {pkg: github.com/grnq/grnq/infer, desc: "only project joins infer to a store"}
        top:
          list-mode: lax
          files: ["${base-path}/**", "!${base-path}/{cmd,bench}/**", "!${base-path}/internal/ui/**", "!$test"]
          deny:
            - {pkg: github.com/grnq/grnq/internal/ui, desc: "return a report, and let cmd or ui show it"}
            - {pkg: log, desc: "return a report, and let cmd or ui show it"}
            - {pkg: github.com/spf13/cobra, desc: "only cmd and ui know of command lines"}
            - {pkg: github.com/spf13/pflag, desc: "only cmd and ui know of command lines"}
        # A method binds its settings to a flag.FlagSet, and testenv reads the flags of go test.
        flag:
          list-mode: lax
          files: ["${base-path}/**", "!${base-path}/{cmd,bench,infer}/**", "!${base-path}/internal/{ui,testenv}/**", "!$test"]
          deny:
            - {pkg: flag$, desc: "name a grnq.Setting, and let cmd spell it as a flag"}
        figure:
          list-mode: lax
          files: ["${base-path}/internal/ui/figure/**", "!$test"]
          allow: [github.com/grnq/grnq/internal/ui/figure, github.com/grnq/grnq/result, *tabular, *text, *parallel, *stats, *vec, *wire, *symlink, *durable, *logscale]
          deny:
            - {pkg: *module, desc: "figure draws what it is given, and must not reach a store"}
    forbidigo:
      forbid:
        - {pattern: '^(fmt\.Print(|f|ln)|print(|ln)|os\.Std(out|err))$', msg: "return a report, and let cmd or ui show it"}
    errcheck:
      # A failed message to a terminal has nowhere to be reported, and buffered
      # writers report their first error when flushed.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 35
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # safefile writes to a standard stream only when that is the file asked for.
      - {linters: [forbidigo], path: '^(cmd|bench|internal/(ui|safefile))/|_test\.go$'}
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
