# What it takes to compile the reader to WebAssembly.
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - clang=21.1.8
  - ccache=4
  - cmake=4
  - fmt=12
  - ninja=1
  - nlohmann_json=3.12
  - python=3.13
