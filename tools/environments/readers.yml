# DuckDB with httpfs, and fsspec with HTTP, for the heavy suite alone.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - python-duckdb=1.5.1
  - duckdb-extension-httpfs=1.5.1
  - pyarrow=25.0.0
  - polars=1.44.2
  - fsspec=2026.9.0
  - aiohttp=3
  - requests=2
