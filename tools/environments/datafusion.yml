# DataFusion, for the heavy suite alone. It needs older libraries than DuckDB's httpfs does.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - datafusion=44.0.0
