# Emscripten's package pins Binaryen 117, which lacks options that it passes at -O3, so a newer one lives apart.
channels:
  - conda-forge
dependencies:
  - binaryen=121
