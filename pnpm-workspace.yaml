packages:
  - apps/*
  - benchmarks
  - packages/*
allowBuilds:
  esbuild: true
