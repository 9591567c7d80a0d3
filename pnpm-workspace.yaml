packages:
  - apps/*
  - benchmarks
  - examples
  - packages/*
allowBuilds:
  esbuild: true
