- id: whycheck-lint
  name: whycheck lint
  description: Finds FileCheck directives that never run or cannot fail. It needs whycheck on PATH.
  entry: whycheck lint
  language: system
  types: [text]
  exclude: '(^|/)README[^/]*$|\.(md|rst|html|patch|diff|log)$'
  require_serial: true
