# PyIceberg with a SQLite catalog, for the heavy suite alone. It has no build for the Python of spark-delta.yml.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pyiceberg=0.11.1
  - sqlalchemy=2.0
  - pyarrow=25.0.0
