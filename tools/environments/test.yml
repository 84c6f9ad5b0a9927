# What the tests, the linters and the fixtures' script need, beside build.yml.
channels:
  - conda-forge
dependencies:
  - clangxx=21.1.8
  - compiler-rt=21.1.8
  - lld=21.1.8
  - llvm-tools=21.1.8
  - catch2=3.16.0
  - snappy=1.2
  - lz4-c=1.10
  - python=3.13
  - pyarrow=25.0.0
  - python-duckdb=1.5.1
  - polars=1.44.2
  - fastparquet=2025.12.0
  - shapely=2.1
  - cryptography
  - ruff=0.16
  - mypy=1.20
  - seaweedfs
  - openssl
  - zstd
