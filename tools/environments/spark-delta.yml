# Spark and delta-rs, for the heavy suite alone. delta-rs needs arro3, which has no build for Python 3.13.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pyspark=4.1.2
  - openjdk=21
  - deltalake=1.5.0
  - pyarrow=25.0.0
