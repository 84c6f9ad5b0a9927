# DataFusion, DuckDB with httpfs, and fsspec with HTTP, for the heavy suite alone. DataFusion needs an older pyarrow.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - datafusion=44.0.0
  - python-duckdb=1.5.1
  - duckdb-extension-httpfs=1.5.1
  - fsspec=2026.9.0
  - aiohttp=3
  - requests=2
