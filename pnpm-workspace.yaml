packages:
  - editors/*
  - packages/*
  - tools/*

# Libraries that several packages share. The tools' versions are in the root package.json, because npm reads that
# file when it installs cfg from git, and knows no catalog.
catalog:
  fastest-levenshtein: ^1.0.16
  fp-ts: ^2.16.11
  io-ts: ^2.2.22
  re2js: ^2.10.0
  type-fest: ^5.10.0

overrides:
  # Later versions need Node 22.
  knip>strip-json-comments: 5.0.3

engineStrict: true
confirmModulesPurge: false
updateNotifier: false
ignoredBuiltDependencies:
  - esbuild
  - nx
