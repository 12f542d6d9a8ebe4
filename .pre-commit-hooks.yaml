- id: whycheck-lint
  name: whycheck lint
  description: Finds FileCheck directives that never run or cannot fail, on the lines that have changed. It needs whycheck on PATH.
  entry: whycheck lint --changed
  language: system
  types: [text]
  exclude: '(^|/)README[^/]*$|\.(md|rst|html|patch|diff|log)$'
  require_serial: true
- id: whycheck-lint-all
  name: whycheck lint, on whole files
  description: The same, on every line.
  entry: whycheck lint
  language: system
  types: [text]
  exclude: '(^|/)README[^/]*$|\.(md|rst|html|patch|diff|log)$'
  require_serial: true
