# pre-commit cannot build a cargo workspace, so this runs the plaice that is installed.
- id: plaice
  name: plaice check
  description: Report syntax errors and faults of locals in Rust, JavaScript, TypeScript and Clojure
  entry: plaice check --
  language: system
  files: (?i)\.(rs|[cm]?[jt]s|[jt]sx|clj[cdrs]?|bb|edn|plir)$
  # It uses all cores itself.
  require_serial: true
